// One mailbox for each recipient, kept in this browser.
import { load, save } from './storage.js';

/** @typedef {{ subject: string, code?: string, link?: string }} Mail */

const keyOf = (/** @type {string} */ recipient) => `mailbox.${recipient.trim().toLowerCase()}`;

/** Newest first. @param {string} recipient @returns {Mail[]} */
export const mailFor = (recipient) => load(keyOf(recipient), []);

/** @param {string} recipient @param {Mail} mail */
export const deliver = (recipient, mail) => save(keyOf(recipient), [mail, ...mailFor(recipient)]);
