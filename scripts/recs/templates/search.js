const { kinds, products } = JSON.parse(document.getElementById("list-data").textContent);
const byId = (id) => document.getElementById(id);
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const anchors = products
  .filter(([, , slots]) => slots)
  .map(([id, name, slots]) => ({ id, name, slots, text: plain(`${name} ${id}`) }));
const hasComplements = ({ slots }) => kinds[parseInt(slots)] === "basket complement";
const MAX_MATCHES = 6;

// Names only ever enter the page as text.
function add(parent, tag, text = "", className = "") {
  const child = parent.appendChild(document.createElement(tag));
  return Object.assign(child, { textContent: text, className });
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
      add(card, "h4", words.placements[placement] ?? placement);
      lists[placement] = add(card, "ol");
    }
    const item = add(lists[placement], "li", products[product][1]);
    add(item, "span", words.reasons[reason] ?? reason, "aside");
  }
}

function search() {
  const query = byId("search").value.trim();
  const terms = plain(query).split(/\s+/);
  const isExact = ({ id, name }) => [id, name].some((text) => text.toLowerCase() === query.toLowerCase());
  const matches = anchors.filter(({ text }) => terms.every((term) => text.includes(term)));
  const favourites = matches.filter(query ? isExact : hasComplements);
  const first = [...new Set([...favourites, ...matches])].slice(0, MAX_MATCHES);
  byId("match-count").textContent = query ? `${matches.length.toLocaleString("en")} found` : "";
  byId("matches").replaceChildren();
  for (const anchor of first) add(byId("matches"), "button", anchor.name).onclick = () => show(anchor);
  show(first[0]);
}

byId("search").addEventListener("input", search);
addEventListener("beforeprint", () => {
  for (const details of document.querySelectorAll("details")) details.open = true;
});
search();
