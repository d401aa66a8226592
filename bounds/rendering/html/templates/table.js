const table = document.querySelector("#class");
const rows = [...table.tBodies[0].rows];
const search = document.querySelector("#search");
const kind = document.querySelector("#kind");
const collator = new Intl.Collator(undefined, { numeric: true });
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function filter() {
  const words = plain(search.value).split(/\s+/);
  for (const row of rows) {
    const text = plain(row.textContent);
    const wanted = !kind.value || row.dataset.kinds.split(" ").includes(kind.value);
    row.hidden = !(wanted && words.every((word) => text.includes(word)));
  }
  document.querySelector("#shown").value = `${rows.filter((row) => !row.hidden).length} of ${rows.length}`;
}

function sort(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentNode.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const key = (row) => row.cells[header.cellIndex].dataset.key ?? row.cells[header.cellIndex].textContent.trim();
  table.tBodies[0].append(...rows.sort((a, b) => sign * collator.compare(key(a), key(b))));
}

search.addEventListener("input", filter);
kind.addEventListener("change", filter);
for (const header of table.tHead.rows[0].cells) header.addEventListener("click", () => sort(header));
filter();
