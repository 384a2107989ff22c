// Who is who, and who may act for whom.
import { folded } from "../pipe/names.mjs";

/** Something that the person at the table can put right. */
export class Mistake extends Error {}

/** Those who control it and are no GM, where "all" stands for everyone. @param {Character} character */
export const playersOf = (character) =>
  character
    .get("controlledby")
    .split(",")
    .filter((id) => id === "all" || (id && !playerIsGM(id)));

/** @param {string} player @param {Character | undefined} character */
export const controls = (player, character) =>
  playerIsGM(player) || (!!character && playersOf(character).some((id) => id === "all" || id === player));

/** @param {Character} character */
export const hasPlayer = (character) => playersOf(character).length > 0;

export const allCharacters = () => findObjs({ _type: "character" }).filter((each) => !each.get("archived"));

/** @param {string} name */
export const charactersNamed = (name) => allCharacters().filter((each) => folded(each.get("name")) === folded(name));

/** @param {string} character */
export const tokensOf = (character) => findObjs({ _type: "graphic", represents: character });

/** The one of that name that the player controls, if any. @param {string} player @param {string} name */
export function ownNamed(player, name) {
  const own = charactersNamed(name).filter((each) => controls(player, each));
  if (own.length > 1) throw new Mistake(`${own.length} characters are named ${name}. Give each its own name.`);
  return own[0];
}

/**
 * Whom a command is for: the one named, else the selected token's, else the player's only character.
 * The GM may also name a caster whom only the console knows.
 * @param {ChatMessage} message
 * @param {string} [name]
 * @returns {{character?: string, name: string}}
 */
export function subjectOf({ playerid, selected = [] }, name) {
  const own = allCharacters().filter((each) => controls(playerid, each));
  const represented = selected.map(({ _id }) => getObj("graphic", _id)?.get("represents"));
  const candidates = selected.length ? own.filter(({ id }) => represented.includes(id)) : own;
  const character = name ? ownNamed(playerid, name) : candidates.length === 1 && candidates[0];
  if (character) return { character: character.id, name: character.get("name") };
  if (!name) throw new Mistake("Select one token of your own, or end the command with --as and the character's name.");
  if (!playerIsGM(playerid)) throw new Mistake(`You control no character named ${name}.`);
  return { name };
}
