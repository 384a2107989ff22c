// Runs in the Roll20 tab, and only carries lines between the chat and the worker. It has neither token nor key.

const FRAME_TEXT = /SB-\w{32}-[\w%-]+/;
const WAKE_MS = 20_000;
const MAX_TEMPLATE_LENGTH = 300;
const warning = document.createElement("div");
warning.role = "alert";
warning.style.cssText = "padding:6px 8px;background:#b3261e;color:#fff;font:13px sans-serif";

/** @type {any} */
let port;

/** Sends a line as the GM would, and gives her back what she was typing. @param {string} line */
function type(line) {
  const box = /** @type {HTMLTextAreaElement | null} */ (document.querySelector("#textchat-input textarea"));
  if (!box) return;
  const { value, selectionStart, selectionEnd } = box;
  box.value = line;
  /** @type {HTMLElement | null} */ (document.querySelector("#textchat-input button"))?.click();
  box.value = value;
  box.setSelectionRange(selectionStart, selectionEnd);
}

/** @param {{lines?: string[], alarm?: string}} order */
function obey({ lines = [], alarm }) {
  lines.forEach(type);
  if (alarm === undefined) return;
  warning.textContent = alarm;
  if (alarm) document.querySelector("#textchat-input")?.prepend(warning);
  else warning.remove();
}

/** The browser stops an idle worker. Connecting starts it again. @param {object} news */
function tellWorker(news) {
  // A tab that outlives the extension's reload has no way to it.
  if (!chrome.runtime?.id) return obey({ alarm: "Spellbridge's extension has changed. Reload this tab." });
  if (!port) {
    port = chrome.runtime.connect();
    port.onMessage.addListener(obey);
    port.onDisconnect.addListener(() => {
      port = undefined;
    });
  }
  port.postMessage({ ...news, hasCards: !!document.querySelector('#textchat a[href^="!mana "]') });
}

/** Its text, with a space where `textContent` would run two elements together. @param {Element} element */
function wordsOf(element) {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const parts = [];
  while (walker.nextNode()) parts.push(walker.currentNode.textContent);
  return parts.join(" ").replace(/\s+/g, " ").slice(0, MAX_TEMPLATE_LENGTH);
}

/** @param {Node} node */
function read(node) {
  if (!(node instanceof HTMLElement)) return;
  // Frames come as hidden text. The worker checks who signed them.
  const frames = [...node.querySelectorAll('[style*="none"]')].filter((part) =>
    FRAME_TEXT.test(part.textContent ?? ""),
  );
  for (const frame of frames) {
    /** @type {HTMLElement | null} */ (frame.closest(".message"))?.style.setProperty("display", "none");
    tellWorker({ line: frame.textContent });
  }
  if (frames.length) return;
  // A spell's card that the Mod never saw is found again by its text.
  const template = node.querySelector('[class*="sheet-rolltemplate-"]');
  tellWorker({ chatter: true, template: template && wordsOf(template) });
}

const search = setInterval(() => {
  const chat = document.querySelector("#textchat");
  if (!chat) return;
  clearInterval(search);
  const observer = new MutationObserver((changes) =>
    changes.flatMap(({ addedNodes }) => [...addedNodes]).forEach(read),
  );
  observer.observe(chat, { childList: true, subtree: true });
  tellWorker({});
  setInterval(() => tellWorker({}), WAKE_MS);
}, 100);
