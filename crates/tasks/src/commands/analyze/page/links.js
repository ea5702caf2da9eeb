// A link shows its target wherever that is folded away, with the way to it and its reason.
function follow() {
  const target = document.getElementById(location.hash.slice(1)), item = target?.closest(".item");
  if (!item) return;
  if (document.body.classList.contains("filtered")) filter.clear();
  const path = document.getElementById("path") ?? document.createElement("div");
  path.remove();
  for (let outer = target.parentElement; outer; outer = outer.parentElement) {
    if (outer.tagName === "DETAILS") outer.open = true;
  }
  for (const own of item.querySelectorAll(":scope > details, :scope > details > .why")) own.open = true;
  const ancestors = [];
  for (let outer = item; (outer = outer.parentElement.closest(".tree li")); ) {
    const name = outer.querySelector(".key");
    ancestors.unshift(Object.assign(document.createElement("a"), { href: `#${name.id}`, textContent: name.textContent }));
  }
  if (ancestors.length > 0) {
    Object.assign(path, { id: "path", className: "faint" }).replaceChildren("under ", ...ancestors.flatMap(link => [" › ", link]).slice(1));
    const summary = target.closest("summary");
    if (summary) summary.after(path);
    else item.insertBefore(path, item.querySelector(".why"));
  }
  target.scrollIntoView();
}
addEventListener("hashchange", follow);
// A link to where the page already is changes no hash.
addEventListener("click", event => event.target.closest("a")?.hash === location.hash && follow());
follow();
