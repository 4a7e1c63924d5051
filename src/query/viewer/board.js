// Draws one asset's neighbourhood: its users on the left, and what it needs on the right.
/* global byId, make, makeButton, sizeInWords, counted, fileName, isFile */
/* exported Board */
'use strict';

const CARD = {width: 216, height: 50, column: 310, row: 60};
// However large the game is, only so much is drawn until the user asks for more.
const FIRST_BREADTH = 12;
const DEEPER_BREADTH = 5;
const MORE_AT_A_TIME = 40;
const MOST_CARDS_A_SIDE = 250;
const AUTOMATIC = {mostDepth: 2, mostRows: 15};
const ZOOM = {least: 0.15, leastFitted: 0.6, mostFitted: 1.1, most: 2};
const DRAG_THRESHOLD = 5;

/** @typedef {'users' | 'needs'} Side */
/** @type {Side[]} */
const SIDES = ['users', 'needs'];

/**
 * A card in the tree on one side.
 * @typedef {object} Slot
 * @property {Asset} asset
 * @property {Reference} [reference] what joins it to its parent
 * @property {number} column
 * @property {number} row
 * @property {Slot[]} children
 * @property {number} hidden how many further children a "more" card stands for
 * @property {number} moreRow
 */

/** @typedef {{users: number, needs: number, showsWeak: boolean}} Reach a depth of 0 is automatic */

/** @param {Asset} asset @param {number} column @param {Reference} [reference] @returns {Slot} */
function newSlot(asset, column, reference) {
  return {asset, reference, column, row: 0, children: [], hidden: 0, moreRow: 0};
}

/**
 * Gives each leaf a row from `first` on, and centres each parent on its children.
 * @param {Slot} slot
 * @param {number} first
 * @returns {number} the next free row
 */
function assignRows(slot, first) {
  let next = slot.children.reduce((row, child) => assignRows(child, row), first);
  if (slot.hidden) slot.moreRow = next++;
  const last = slot.hidden ? slot.moreRow : slot.children.at(-1)?.row ?? first;
  slot.row = ((slot.children[0]?.row ?? first) + last) / 2;
  return Math.max(next, first + 1);
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
function makeShape(tag, attributes) {
  const shape = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) shape.setAttribute(name, String(value));
  return shape;
}

/** @param {Asset} asset */
function badgeOf(asset) {
  const worst = asset.findings[0]?.severity;
  if (worst === 'error' || worst === 'warning') {
    return make('span', worst, counted(asset.findings.filter(f => f.severity === worst).length, worst));
  }
  if (asset.isEntryPoint) return make('span', 'note', 'entry point');
  return make('span', 'warning', asset.isUnused ? 'unused' : '');
}

class Board {
  /** @param {(asset: Asset) => void} focusOn */
  constructor(focusOn) {
    this.focusOn = focusOn;
    this.element = byId('board', HTMLElement);
    this.wires = byId('wires', SVGSVGElement);
    this.cards = byId('cards', HTMLElement);
    this.camera = {x: 0, y: 0, zoom: 1};
    this.bounds = {left: 0, right: 0, top: 0, bottom: 0};
    /** @type {Record<Side, Map<Asset, number>>} how many more children were asked for */
    this.extra = {users: new Map(), needs: new Map()};
    /** @type {{focus: Asset, reach: Reach} | undefined} */
    this.scene = undefined;
    this.element.addEventListener('pointerdown', event => this.drag(event));
    this.element.addEventListener('wheel', event => this.zoom(event), {passive: false});
  }

  /** @param {Asset} focus @param {Reach} reach */
  show(focus, reach) {
    this.extra = {users: new Map(), needs: new Map()};
    const [users, needs] = SIDES.map(side => reach[side] || this.legibleDepth(focus, side, reach));
    this.scene = {focus, reach: {...reach, users, needs}};
    this.draw();
    this.fit();
  }

  /** @param {Asset} focus @param {Side} side @param {Reach} reach */
  legibleDepth(focus, side, reach) {
    const [root] = this.grow(focus, side, {...reach, [side]: AUTOMATIC.mostDepth});
    return assignRows(root, 0) <= AUTOMATIC.mostRows ? AUTOMATIC.mostDepth : 1;
  }

  /**
   * Breadth first, so an asset that several need is opened at the place nearest to the focus.
   * @param {Asset} focus
   * @param {Side} side
   * @param {Reach} reach
   */
  grow(focus, side, reach) {
    const end = side === 'users' ? 'from' : 'to';
    const slots = [newSlot(focus, 0)];
    const opened = new Set();
    for (const slot of slots) {
      if (slot.column >= reach[side] || opened.has(slot.asset)) continue;
      if (slot.reference?.isWeak) continue;
      opened.add(slot.asset);
      const references = slot.asset[side]
        .filter(reference => reach.showsWeak || !reference.isWeak || reference.isBroken)
        .sort((a, b) => Number(b.isBroken) - Number(a.isBroken) || Number(a.isWeak) - Number(b.isWeak)
          || b[end].kept - a[end].kept);
      const usual = slot.column ? DEEPER_BREADTH : FIRST_BREADTH;
      const room = (slots.length < MOST_CARDS_A_SIDE ? usual : 0) + (this.extra[side].get(slot.asset) ?? 0);
      // A card that says "1 more" would take that one's place.
      slot.children = references.slice(0, references.length === room + 1 ? undefined : room)
        .map(reference => newSlot(reference[end], slot.column + 1, reference));
      slot.hidden = references.length - slot.children.length;
      slots.push(...slot.children);
    }
    assignRows(slots[0], 0);
    return slots;
  }

  draw() {
    if (!this.scene) return;
    const {focus, reach} = this.scene;
    this.wires.replaceChildren();
    this.cards.replaceChildren();
    this.bounds = {left: 0, right: 0, top: 0, bottom: 0};
    this.place(this.makeCard(focus, 'focus'), {x: 0, y: 0});
    for (const side of SIDES) {
      const slots = this.grow(focus, side, reach);
      /** @param {number} column @param {number} row */
      const at = (column, row) => (
        {x: column * CARD.column * (side === 'users' ? -1 : 1), y: (row - slots[0].row) * CARD.row});
      for (const slot of slots) {
        for (const child of slot.children) {
          this.place(this.makeCard(child.asset, side), at(child.column, child.row));
          this.connect(at(slot.column, slot.row), at(child.column, child.row), child.reference);
        }
        if (!slot.hidden) continue;
        this.place(this.makeMoreCard(slot, side), at(slot.column + 1, slot.moreRow));
        this.connect(at(slot.column, slot.row), at(slot.column + 1, slot.moreRow));
      }
    }
  }

  /** @param {Asset} asset @param {string} role */
  makeCard(asset, role) {
    const facts = isFile(asset) ? `${asset.kind} \u00b7 ${sizeInWords(asset.bytes)}` : asset.kind;
    const card = makeButton(`card ${role}`, () => this.focusOn(asset),
      make('div', 'name clip', fileName(asset.path)),
      make('div', 'split', make('span', 'clip', facts), badgeOf(asset)));
    card.dataset.kind = asset.kind;
    card.title = asset.path;
    return card;
  }

  /** @param {Slot} slot @param {Side} side */
  makeMoreCard(slot, side) {
    return makeButton('card more dim', () => {
      this.extra[side].set(slot.asset, (this.extra[side].get(slot.asset) ?? 0) + MORE_AT_A_TIME);
      this.draw();
    }, `${slot.hidden.toLocaleString('en')} more\u2026`);
  }

  /** @param {HTMLElement} card @param {{x: number, y: number}} centre */
  place(card, {x, y}) {
    Object.assign(card.style, {
      left: `${x - CARD.width / 2}px`, top: `${y - CARD.height / 2}px`,
      width: `${CARD.width}px`, height: `${CARD.height}px`,
    });
    this.cards.append(card);
    const {left, right, top, bottom} = this.bounds;
    this.bounds = {
      left: Math.min(left, x), right: Math.max(right, x),
      top: Math.min(top, y), bottom: Math.max(bottom, y),
    };
  }

  /**
   * @param {{x: number, y: number}} parent
   * @param {{x: number, y: number}} child
   * @param {Reference} [reference] none for the wire to a "more" card
   */
  connect(parent, child, reference) {
    const direction = Math.sign(child.x - parent.x);
    const start = parent.x + direction * CARD.width / 2;
    const end = child.x - direction * CARD.width / 2;
    const bend = start + (end - start) * 0.4;
    const classes = reference
      ? `${reference.isWeak ? 'weak' : ''} ${reference.isBroken ? 'broken' : ''}` : 'more';
    this.wires.append(
      makeShape('path', {class: classes, d: `M${start} ${parent.y}C${bend} ${parent.y} ${bend} ${child.y} ${end} ${child.y}`}),
      makeShape('circle', {cx: start, cy: parent.y, r: 4}), makeShape('circle', {cx: end, cy: child.y, r: 4}));
    if (!reference?.line) return;
    // On the side of the pin that the wire does not come from.
    const y = child.y + (child.y > parent.y ? 15 : -8);
    const label = makeShape('text', {x: end - direction * 5, y, 'text-anchor': direction > 0 ? 'end' : 'start'});
    label.append(`:${reference.line}${reference.count > 1 ? ` \u00d7${reference.count}` : ''}`);
    this.wires.append(label);
  }

  /** Shows all, unless that makes the names too small to read. Then the focus is in the middle. */
  fit() {
    const {left, right, top, bottom} = this.bounds;
    const {clientWidth: width, clientHeight: height} = this.element;
    const wide = width / (right - left + CARD.column);
    const high = height / (bottom - top + 2.5 * CARD.row);
    const zoom = Math.max(ZOOM.leastFitted, Math.min(ZOOM.mostFitted, wide, high));
    this.look(width / 2 - (zoom > wide ? 0 : zoom * (left + right) / 2),
      height / 2 - (zoom > high ? 0 : zoom * (top + bottom) / 2), zoom);
  }

  /** Puts the focus at a point of the board. @param {number} x @param {number} y @param {number} zoom */
  look(x, y, zoom) {
    this.camera = {x, y, zoom};
    byId('world', HTMLElement).style.transform = `translate(${x}px, ${y}px) scale(${zoom})`;
    this.element.style.backgroundPosition = `${x}px ${y}px`;
    this.element.style.setProperty('--minor', `${20 * zoom}px ${20 * zoom}px`);
    this.element.style.setProperty('--major', `${160 * zoom}px ${160 * zoom}px`);
  }

  /** @param {PointerEvent} press */
  drag(press) {
    const {x, y} = this.camera;
    const held = new AbortController();
    addEventListener('pointermove', event => {
      const [dx, dy] = [event.clientX - press.clientX, event.clientY - press.clientY];
      // Capturing the pointer keeps a drag that began on a card from being a click on it.
      if (Math.hypot(dx, dy) > DRAG_THRESHOLD) this.element.setPointerCapture(event.pointerId);
      this.look(x + dx, y + dy, this.camera.zoom);
    }, {signal: held.signal});
    for (const type of ['pointerup', 'pointercancel', 'contextmenu']) {
      addEventListener(type, () => held.abort(), {signal: held.signal});
    }
  }

  /** What is under the pointer stays there. @param {WheelEvent} event */
  zoom(event) {
    event.preventDefault();
    const {x, y, zoom} = this.camera;
    const frame = this.element.getBoundingClientRect();
    const [px, py] = [event.clientX - frame.left, event.clientY - frame.top];
    const next = Math.max(ZOOM.least, Math.min(ZOOM.most, zoom * Math.exp(-event.deltaY / 700)));
    this.look(px - (px - x) * next / zoom, py - (py - y) * next / zoom, next);
  }
}
