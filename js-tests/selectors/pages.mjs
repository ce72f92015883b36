// Pages on which a selector is written for each element marked `want`, and for each `list`.
import { escapeHtml, HOSTILE_TEXTS } from '../support/hostile-text.mjs';

const each = (items, render) => items.map(render).join('');
const shadow = (html) => `<template shadowrootmode="open">${html}</template>`;
const hostile = HOSTILE_TEXTS.map(escapeHtml);

export const cityRows = (cities) =>
  `<table>${each(
    cities,
    (
      city,
      row,
    ) => `<tr id="row-${row}" list="rows"><td>${row + 1}<td><a href="/${city}">${city}</a><td want>12
    <td><button id="edit-${row}" want list="edits">Edit</button><button want><i class="fa fa-trash">x</i></button>`,
  )}</table>`;

export const PAGES = {
  'a form': `<title>Send</title><main want><h1 want>Order 8841</h1><form id="order" within>
    <label>City <input name="city" placeholder="Oslo" want></label>
    <label for=":r1:" want>Post<b>code</b></label><input id=":r1:" class="css-1x2y3z" want>
    <label>Size <select want><option want>Small<option>Large</select></label>
    <label>Note <textarea want>typed</textarea></label>
    <span id="pin">PIN</span><input type="password" aria-labelledby="pin" want>
    ${each(['post', 'courier'], (way) => `<input type="radio" name="way" value="${way}" want list="ways">`)}
    <input type="submit" value="Send" want><button hidden want>Send</button>
    <button data-testid="cancel" title="Go back" want><span want>Cancel</span></button>
    <img alt="Logo" want><svg want><foreignObject want></foreignObject><text want>Sum</text></svg>
    <a id="2.x y" class="md:flex w-1/2" want>Help</a><o:p want></o:p></form></main>`,
  'rows and cards': `<section within>${cityRows(['Oslo', 'Lima'])}
    ${each(['Free', 'Pro'], (plan) => `<div class="card" list="cards"><h3>${plan}</h3><p><a class="buy" want>Buy</a></div>`)}
    <ul>${each(['Milk', 'Tea', 'Tea'], (item) => `<li want list="items">${item} <input type="checkbox" want>`)}</ul></section>`,
  "Datagrok's dialogs": each(
    ['MSA', ''],
    (
      title,
    ) => `<div class="d4-dialog" name="dialog-${title}"><div class="d4-dialog-title">${title || 'Untitled'}</div>
      <div name="input-host-Gap-open"><input class="ui-input-editor" name="input-Gap-open" want></div>
      <button class="ui-btn ui-btn-ok" name="button-OK" want><span>OK</span></button></div>`,
  ),
  'shadow roots': `<div within>${each(
    ['one', 'two'],
    (name) =>
      `<x-card class="${name}" want>${shadow(`<button want list="opens">Open</button><p><b want></b><b want></b></p>
      <x-inner>${shadow(`<button class="deep" want>More ${name}</button>`)}</x-inner><slot></slot>`)}<i want>${name}</i></x-card>`,
  )}<x-plain>${shadow('<i want></i>')}</x-plain></div>`,
  'hostile text': `${each(hostile, (text) => `<button title="${text}" data-testid="${text}" want>${text}</button>`)}
    <ul>${each(hostile, (text) => `<li><b>${text}</b><a want>Open</a>`)}</ul>
    ${each(hostile, (text) => `<x-box title="${text}">${shadow(`<input aria-label="${text}" want>`)}</x-box>`)}`,
};
