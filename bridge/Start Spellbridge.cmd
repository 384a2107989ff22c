@echo off
rem Double-click this on Windows. Each pause keeps a message on screen.
if not exist "%~dp0start.py" goto not_extracted
py -3 "%~dp0start.py" %*
rem 9009 means that there is no such command. The Python of the Microsoft Store has no "py".
if %errorlevel%==9009 python "%~dp0start.py" %*
if %errorlevel%==9009 echo Spellbridge needs Python. Install it from python.org, and then double-click this again.
if not %errorlevel%==0 pause
exit /b

:not_extracted
echo Spellbridge cannot start from inside its zip. Right-click the zip, choose Extract All, and start it from there.
pause
