// Hides each .item that has no matching .key in it, and unfolds what holds one.
const filter = (() => {
  const bar = document.getElementById("filter");
  const [input, output] = bar.children;
  const items = document.querySelectorAll(".item");
  const keys = Array.from(document.querySelectorAll(".key"), key => [key, key.textContent.toLowerCase()]);
  const counted = Array.from(document.querySelectorAll(".counted"));
  let unfolded = [];

  function apply() {
    const wanted = input.value.trim().toLowerCase();
    for (const details of unfolded) details.open = false;
    unfolded = [];
    const shown = new Set(), matching = new Set();
    for (const [key, text] of wanted ? keys : []) {
      if (!text.includes(wanted)) continue;
      const item = key.closest(".item");
      matching.add(item);
      for (let inner = item; inner.parentElement && !shown.has(inner); inner = inner.parentElement) {
        shown.add(inner);
        const outer = inner.parentElement;
        if (outer.tagName === "DETAILS" && !outer.open) {
          outer.open = true;
          unfolded.push(outer);
        }
      }
    }
    for (const item of items) item.hidden = wanted !== "" && !shown.has(item);
    document.body.classList.toggle("filtered", wanted !== "");
    const [some, all] = [counted.filter(item => matching.has(item)), counted].map(list => list.length.toLocaleString("en"));
    output.textContent = wanted ? `${some} of ${all} ${bar.dataset.counts}` : "";
  }

  input.addEventListener("input", apply);
  bar.hidden = false;
  return { clear() { input.value = ""; apply(); } };
})();
