"""Mana and deficit: spell slots become one pool, which a caster may overdraw at her peril."""
