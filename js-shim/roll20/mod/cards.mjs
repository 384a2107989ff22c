// Draws cards. Roll20's chat takes only inline styles, and a card brings its own background for both of its themes.
/** @import { Pool } from "../../core/protocol" */
/** @import { Audience, CardText, Link } from "../types" */
import { escaped, say } from "./chat.mjs";

const [BLUE, GREEN, AMBER, RED, GREY] = ["#3b63d6", "#1d7347", "#915700", "#b3261e", "#5f586d"];
/** @type {Record<string, string>} */
const TONES = { cast: GREEN, rest: GREEN, strained: AMBER, pending: AMBER, fizzled: RED, lost: RED, abandoned: GREY };
const SMALL = `font-size:11px;font-weight:bold;color:${GREY}`;
const BUTTON = `margin:4px 4px 0 0;padding:3px 8px;border:1px solid ${BLUE};border-radius:5px`;
const PRIMARY = `${BUTTON};color:#fff;background-color:${BLUE}`;
const SECONDARY = `${BUTTON};color:${BLUE};background-color:transparent`;
const FOR_GM = `margin-left:7px;padding:0;border:0;background-color:transparent;text-decoration:underline;color:${GREY}`;

/** @param {string} style @param {string} html */
const box = (style, html) => (html ? `<div style="${style}">${html}</div>` : "");

/** The part of a link's command that has Roll20 ask for a value. @param {string} label */
export const rollQuery = (label) => escaped(`?{${label.replace(/[^\p{L}\p{N} ]/gu, "")}}`);

/** @param {Link} link */
function anchor({ label, command, heading, secondary, gm }) {
  const style = `display:inline-block;${gm ? FOR_GM : secondary ? SECONDARY : PRIMARY}`;
  const row = heading === undefined ? "" : `<div style="${SMALL};margin-top:6px">${escaped(heading)}</div>`;
  return `${row}<a href="${command}" style="${style}">${escaped(label)}</a>`;
}

/** @param {Pool} pool */
function poolBar({ name, text, fill, negative }) {
  const bar = `height:6px;border-radius:3px;width:${Math.round(100 * fill)}%;background-color:${negative ? RED : BLUE}`;
  const label = box(`${SMALL};margin-top:6px`, escaped(`${name} ${text}`));
  return label + box("border-radius:3px;background-color:#e2ddd2", `<div style="${bar}"></div>`);
}

/** @param {CardText} card @param {Audience} audience @param {Link[]} [links] */
export function postCard(card, audience, links = []) {
  const { who = "", title, subtitle = "", headline = "", tone = "", lines = [], pools = [], entry } = card;
  const colour = TONES[tone] ?? BLUE;
  const anchors = (/** @type {boolean} */ forGm) =>
    links.flatMap((link) => (!!link.gm === forGm ? anchor(link) : [])).join("");
  const parts = [
    box(`${SMALL};float:right`, entry ? `Entry ${entry}` : ""),
    box(`${SMALL};text-transform:uppercase`, escaped(who)),
    box("font-size:17px;font-weight:bold", escaped(title)),
    box(SMALL, escaped(subtitle)),
    box(`margin:4px 0;font-weight:bold;color:${colour}`, escaped(headline)),
    ...lines.map(([label, text]) =>
      box("margin-top:3px", `<b style="${SMALL}">${escaped(label)}</b> ${escaped(text)}`),
    ),
    ...pools.map(poolBar),
    box("margin-top:4px", anchors(false)),
    box(`margin-top:6px;font-size:11px;color:${GREY}`, anchors(true) && `<b>GM</b>${anchors(true)}`),
  ];
  const frame = `border:1px solid #d9d4cb;border-top:3px solid ${colour};border-radius:7px;background-color:#fbf8f1`;
  const type = "color:#211d29;font-size:13px;font-style:normal;line-height:1.35;word-wrap:break-word";
  say(box(`padding:8px 10px;${frame};${type}`, parts.join("")), audience);
}

/** @param {string} title @param {string} headline @param {Audience} audience */
export const postNotice = (title, headline, audience) => postCard({ title, headline, tone: "pending" }, audience);
