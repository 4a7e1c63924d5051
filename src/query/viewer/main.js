// Joins the parts. The asset in focus is kept in the address, so Back, Forward and links work.
/* global byId, make, makeButton, sizeInWords, counted, fileName */
/* global readGame, searchAssets, pulledIn, chainTo, Board, Lists, assetRow */
'use strict';

const MOST_MATCHES = 30;
const MOST_STEPS_SHOWN = 12;
const MOST_FINDINGS_SHOWN = 20;
const DEPTHS = ['auto', '1', '2', '3', '4', '5'];

/** @param {Asset} asset */
function focusOn(asset) {
  location.hash = asset.address;
}

/** @param {Asset} asset */
function figuresOf(asset) {
  const load = pulledIn(asset);
  const users = ['Used by', counted(asset.users.length, 'file')];
  const figures = asset.kind === 'missing' ? [['Cannot be found.', ''], users] : [
    ['Itself', sizeInWords(asset.bytes)],
    [`With the ${counted(load.files, 'file')} it pulls in`, sizeInWords(load.bytes)],
    ['It alone keeps alive', sizeInWords(asset.kept)],
    users,
  ];
  return make('div', '', ...figures.map(([label, value]) => (
    make('span', 'figure', make('span', 'dim', `${label} `), make('b', '', value)))));
}

/** @param {Asset} asset */
function reasonFor(asset) {
  const chain = chainTo(asset);
  if (!chain.length) return make('div', 'warning', 'No entry point leads here.');
  if (asset.isEntryPoint) return make('div', 'note', 'It is an entry point.');
  const steps = chain.slice(-MOST_STEPS_SHOWN).flatMap(step => {
    const button = makeButton('', () => focusOn(step), fileName(step.path));
    button.dataset.kind = step.kind;
    button.title = step.path;
    return [' \u2192 ', button];
  });
  const start = chain.length > MOST_STEPS_SHOWN ? ['\u2026', ...steps] : steps.slice(1);
  return make('div', '', make('span', 'dim', 'Why it is in the game: '), ...start);
}

/** @param {Asset} asset */
function showDetails(asset) {
  const findings = asset.findings.slice(0, MOST_FINDINGS_SHOWN).map(finding => (
    make('div', '', make('b', finding.severity, `${fileName(finding.place)} `), finding.message,
      make('span', 'dim', ` \u2014 ${finding.help}`))));
  byId('details', HTMLElement)
    .replaceChildren(make('h2', '', asset.path), figuresOf(asset), reasonFor(asset), ...findings);
}

/** @param {Game} game */
function startSearch(game) {
  const input = byId('search', HTMLInputElement);
  const list = byId('matches', HTMLElement);
  /** @type {HTMLElement[]} */
  let rows = [];
  let chosen = 0;

  /** @param {number} index */
  function choose(index) {
    chosen = (index + rows.length) % rows.length;
    rows.forEach((row, i) => row.classList.toggle('chosen', i === chosen));
    rows[chosen]?.scrollIntoView({block: 'nearest'});
  }
  /** @param {Asset} asset */
  function accept(asset) {
    input.value = '';
    input.blur();
    focusOn(asset);
  }
  function refresh() {
    list.hidden = !input.value.trim();
    const matches = list.hidden ? [] : searchAssets(game, input.value);
    rows = matches.slice(0, MOST_MATCHES).map(asset => assetRow(asset, accept, asset.kind));
    list.replaceChildren(...rows, make('p', '', `${counted(matches.length, 'asset')} found`));
    choose(0);
  }
  /** @type {Record<string, (() => void) | undefined>} */
  const keys = {
    ArrowDown: () => choose(chosen + 1),
    ArrowUp: () => choose(chosen - 1),
    Enter: () => rows[chosen]?.click(),
    Escape: () => input.blur(),
  };
  input.addEventListener('input', refresh);
  input.addEventListener('focus', refresh);
  input.addEventListener('blur', () => { list.hidden = true; });
  input.addEventListener('keydown', event => keys[event.key]?.());
  // Or the list would close before the click arrives.
  list.addEventListener('mousedown', event => event.preventDefault());
  addEventListener('keydown', event => {
    if (event.key !== '/' || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    input.focus();
  });
}

/** @param {Game} game */
function startBoard(game) {
  const board = new Board(focusOn);
  const users = byId('users-depth', HTMLSelectElement);
  const needs = byId('needs-depth', HTMLSelectElement);
  const weak = byId('weak', HTMLInputElement);

  function refresh() {
    const asset = game.byAddress.get(location.hash.slice(1)) ?? game.start;
    if (!asset) return;
    document.title = `${fileName(asset.path)} \u00b7 ${game.title}`;
    showDetails(asset);
    board.show(asset, {users: Number(users.value), needs: Number(needs.value), showsWeak: weak.checked});
  }
  for (const select of [users, needs]) select.append(...DEPTHS.map((name, depth) => new Option(name, String(depth))));
  for (const control of [users, needs, weak]) control.addEventListener('change', refresh);
  addEventListener('hashchange', refresh);
  addEventListener('resize', () => board.fit());
  byId('fit', HTMLElement).addEventListener('click', () => board.fit());
  byId('back', HTMLElement).addEventListener('click', () => history.back());
  byId('forward', HTMLElement).addEventListener('click', () => history.forward());
  refresh();
}

function main() {
  const game = readGame(JSON.parse(byId('data', HTMLScriptElement).text));
  byId('title', HTMLElement).textContent = game.title;
  new Lists(game, focusOn);
  startSearch(game);
  startBoard(game);
}

main();
