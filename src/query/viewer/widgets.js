// Small pieces of the page. A name from the game only ever becomes a text node.
/* exported byId, make, makeButton, sizeInWords, counted, fileName, matcherFor */
'use strict';

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {...(Node | string)} children
 */
function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...children);
  return element;
}

/**
 * @param {string} classes
 * @param {() => void} action
 * @param {...(Node | string)} children
 */
function makeButton(classes, action, ...children) {
  const button = make('button', classes, ...children);
  button.addEventListener('click', action);
  return button;
}

/** As the command line writes it. @param {number} bytes */
function sizeInWords(bytes) {
  if (bytes < 1000) return `${bytes} B`;
  let size = bytes / 1000;
  let prefix = 0;
  for (; size >= 999.95; prefix++) size /= 1000;
  return `${size.toFixed(1)} ${'kMGTPE'[prefix]}B`;
}

/** @param {number} count @param {string} noun */
function counted(count, noun) {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** @param {string} path */
function fileName(path) {
  return path.slice(path.lastIndexOf('/') + 1) || path;
}

/**
 * A test for lower-case text that holds every word of the query.
 * @param {string} query
 * @returns {(text: string) => boolean}
 */
function matcherFor(query) {
  const words = query.toLowerCase().split(/\s+/);
  return text => words.every(word => text.includes(word));
}
