const { kinds, products: rows } = JSON.parse(byId("list-data").textContent);
const PAGE_SIZE = 8;
const products = rows.map(([id, name, slots]) => ({ id, name, slots, text: plain(`${name} ${id}`) }));
const anchors = products.filter(({ slots }) => slots);
const vocabulary = new Set(anchors.flatMap(({ text }) => text.split(/[^\p{L}\p{N}]+/u)));
const nameCounts = new Map();
for (const { name } of products) nameCounts.set(name, (nameCounts.get(name) ?? 0) + 1);
let matches = [];

function byId(id) {
  return document.getElementById(id);
}

function plain(text) {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

// Names only ever enter the page as text.
function add(parent, tag, text = "", className = "") {
  const child = parent.appendChild(document.createElement(tag));
  return Object.assign(child, { textContent: text, className });
}

// The product is in the address, so that a reload, a bookmark and the Back button all work.
function addProduct(parent, { id, name, slots }) {
  const item = add(parent, slots ? "a" : "span", nameCounts.get(name) > 1 ? `${name} (${id})` : name);
  if (slots) item.href = `#product=${encodeURIComponent(id)}`;
}

function show(anchor) {
  byId("anchor").textContent = anchor ? anchor.name : "";
  byId("placements").replaceChildren();
  if (!anchor) return;
  if (anchor.id !== anchor.name) add(byId("anchor"), "span", anchor.id, "aside");
  const lists = {};
  for (const slot of anchor.slots.split(" ")) {
    const [kind, product] = slot.split(":");
    const [placement, reason] = kinds[kind].split(" ");
    if (!lists[placement]) {
      const card = add(byId("placements"), "div", "", "card");
      add(card, "h4", words.placements[placement]);
      lists[placement] = add(card, "ol");
    }
    const item = add(lists[placement], "li");
    addProduct(item, products[product]);
    add(item, "span", words.reasons[reason] ?? reason, "aside");
  }
}

// Whether one word is the other after at most so many letters are added, dropped, changed or swapped.
function isNear(one, other, slips) {
  if (one === other || !slips || Math.abs(one.length - other.length) > slips) return one === other;
  if (one[0] === other[0]) return isNear(one.slice(1), other.slice(1), slips);
  const steps = [[1, 0], [0, 1], [1, 1]];
  if (one[0] === other[1] && one[1] === other[0]) steps.push([2, 2]);
  return steps.some(([a, b]) => isNear(one.slice(a), other.slice(b), slips - 1));
}

// A word as typed or in the singular. Only if no product has it, the words that it may be a slip for.
function spellings(term) {
  const forms = [term];
  if (term.length > 3) forms.push(term.replace(/s$/, ""), term.replace(/(?<=[sxoh])es$/, ""), term.replace(/ies$/, "y"));
  if (term.length < 3 || anchors.some(({ text }) => forms.some((form) => text.includes(form)))) return forms;
  return [...vocabulary].filter((word) => forms.some((form) => isNear(form, word, term.length > 6 ? 2 : 1)));
}

function showMore(count) {
  const shown = byId("matches").children.length;
  for (const anchor of matches.slice(shown, shown + count)) addProduct(byId("matches"), anchor);
  byId("more").hidden = shown + count >= matches.length;
}

function search() {
  const query = plain(byId("search").value.trim());
  const terms = query.split(/\s+/).map(spellings);
  const isExact = ({ id, name }) => plain(id) === query || plain(name) === query;
  const hasComplements = ({ slots }) => slots.split(" ").some((slot) => kinds[parseInt(slot)] === "basket complement");
  const found = anchors.filter(({ text }) => terms.every((forms) => forms.some((form) => text.includes(form))));
  matches = [...new Set([...found.filter(query ? isExact : hasComplements), ...found])];
  byId("match-count").textContent = query ? `${matches.length.toLocaleString("en")} found` : "";
  byId("matches").replaceChildren();
  showMore(PAGE_SIZE);
  show(matches[0]);
}

function follow() {
  const id = new URLSearchParams(location.hash.slice(1)).get("product");
  const anchor = anchors.find((product) => product.id === id);
  if (!anchor) return;
  show(anchor);
  byId("anchor").focus();
}

byId("search").addEventListener("input", () => {
  search();
  if (matches.length) history.replaceState(null, "", `#product=${encodeURIComponent(matches[0].id)}`);
});
byId("more").addEventListener("click", () => showMore(5 * PAGE_SIZE));
addEventListener("hashchange", follow);
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
search();
follow();
