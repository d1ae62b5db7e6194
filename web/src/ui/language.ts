// WebKit on Linux may give the language as "C". That is no language tag, and uPlot would throw as
// it loads, so this must be imported first.
try {
  Intl.getCanonicalLocales(navigator.language);
} catch {
  Object.defineProperty(navigator, "language", { value: "en" });
}
