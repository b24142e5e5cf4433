// Not a module, so that it runs before anything is painted.
document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "dark";

addEventListener("click", (event) => {
  if (!event.target.closest("[data-theme-switch]")) return;
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "dark" ? "light" : "dark";
  localStorage.setItem("theme", dataset.theme);
});
