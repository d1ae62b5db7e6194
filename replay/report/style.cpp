// The report's look: an old printed journal, from the fonts that a reader already has.
#include "replay/report/html.h"

namespace adjutant::replay::report {

std::string_view style_sheet() {
  return R"css(
:root { --paper: #faf5e8; --text: #26201a; --faint: #675b4b; --rule: #cdbf9f; --red: #8f211b; }
body {
  margin: 0; background: #e7ddc6; color: var(--text); overflow-wrap: break-word;
  font: 17px/1.5 "Iowan Old Style", "Palatino Linotype", Palatino, P052, Georgia, serif;
}
main {
  box-sizing: border-box; max-width: 50rem; margin: 2rem auto; padding: 3.5rem 4rem;
  background: var(--paper); outline: 1px solid var(--rule); outline-offset: -14px;
  box-shadow: 0 2px 14px #4a3a2033;
}
header { text-align: center; border-bottom: 4px double var(--text); margin-bottom: 1.75rem; }
h1 { font-size: 2.6rem; font-weight: normal; line-height: 1.15; margin: .3rem 0 .6rem; }
h1 { text-wrap: balance; }
h2, h3 { font-weight: normal; break-after: avoid; }
h2, .kicker { text-transform: uppercase; letter-spacing: .18em; color: var(--red); }
h2 { display: flex; align-items: center; gap: 1rem; font-size: 1rem; margin: 2.75rem 0 1rem; }
h2::before, h2::after { content: ""; flex: 1; border-top: 1px solid var(--rule); }
h3 { font-size: 1.2rem; font-style: italic; margin: 1.5rem 0 .4rem; }
.kicker { font-size: .8rem; margin: 0; }
.subtitle { font-style: italic; color: var(--faint); margin: 0 0 1.25rem; }
.verdict { font-size: 1.15rem; }
.notice { border-left: 3px solid var(--red); padding: .35rem .9rem; background: #8f211b10; }
.aside, .detail, figcaption { color: var(--faint); font-size: .9rem; }
ul, ol { margin: .4rem 0; padding-left: 1.4rem; }
ul { list-style: none; padding-left: 0; }
ol { list-style: upper-roman; padding-left: 2.2rem; }
li { margin: .45rem 0; break-inside: avoid; }
li::marker { color: var(--red); }
.detail { margin-left: 1.2rem; }
.table { overflow-x: auto; margin: .6rem 0 1rem; }
table { width: 100%; border-collapse: collapse; border-bottom: 1px solid var(--text); }
th, td { padding: .25rem .6rem; text-align: left; font-size: .95rem; }
th {
  border-bottom: 1px solid var(--text); vertical-align: bottom; font-size: .7rem;
  font-weight: normal; text-transform: uppercase; letter-spacing: .08em;
}
tr { break-inside: avoid; }
tr + tr td { border-top: 1px solid #cdbf9f80; }
.number { text-align: right; font-variant-numeric: lining-nums tabular-nums; }
.number + :not(.number) { padding-left: 1.6rem; }
h3 + .aside { margin-top: -.3rem; }
figure { margin: 1.5rem 0; text-align: center; break-inside: avoid; }
figcaption { font-style: italic; }
figure svg { display: block; width: 100%; height: auto; }
figure img { display: block; margin: auto; max-width: 100%; max-height: 38rem; }
.map, .photo { margin: 1rem 0 1.25rem; }
.map figcaption, .photo figcaption { margin-top: .35rem; }
.definitions { position: absolute; width: 0; height: 0; }
blockquote { margin: .8rem 0; padding-left: 1rem; border-left: 2px solid var(--rule); }
blockquote { font-style: italic; }
details { margin-top: 2.75rem; border-top: 4px double var(--text); }
summary { padding: 1rem 0; color: var(--red); cursor: pointer; }
a { color: var(--red); }
nav { display: flex; flex-wrap: wrap; justify-content: center; gap: 0 1.5rem; margin-bottom: 1rem; }
nav a { padding: .5rem 0; }
.links li { margin: 1rem 0; }
.links a { font-size: 1.2rem; }
.chart svg { font-size: 13px; }
.chart text { fill: var(--faint); }
.grid { stroke: var(--rule); stroke-width: .6; }
.axis { stroke: var(--text); }
.band { fill: #cdbf9f55; }
.chart polyline { fill: none; stroke: currentColor; stroke-width: 2.2; stroke-linejoin: round; }
.key span { margin: 0 .8rem; font-size: .9rem; }
.key span::before {
  content: ""; display: inline-block; width: 1.8rem; margin-right: .4rem; vertical-align: middle;
  border-top: 2px var(--line, solid);
}
.ink0 { color: var(--red); }
.ink1 { color: #1f4273; stroke-dasharray: 7 3; --line: dashed; }
.ink2 { color: #3d6130; stroke-dasharray: 2 3; --line: dotted; }
.ink3 { color: #7a5510; stroke-dasharray: 10 3 2 3; --line: dashed; }
@media screen and (max-width: 44rem) {
  main { margin: 0; padding: 1.5rem 1rem; outline: none; }
  h1 { font-size: 1.9rem; }
  h2 { letter-spacing: .1em; text-align: center; }
  th, td { padding: .25rem .3rem; font-size: .88rem; }
  th { font-size: .62rem; letter-spacing: .02em; }
  .number + :not(.number) { padding-left: .7rem; }
  .minor { display: none; }
  .map svg { width: calc(100% + 2rem); margin: 0 -1rem; }
  .chart svg { font-size: 20px; }
}
@media screen and (max-width: 23rem) {
  th, td { padding: .25rem .2rem; font-size: .8rem; }
  th { font-size: .56rem; }
  td:first-child { overflow-wrap: anywhere; }
}
@media print {
  @page { margin: 2cm; }
  body, main { background: none; font-size: 11pt; }
  nav, details:not([open]) { display: none; }
  main { max-width: none; margin: 0; padding: 0; outline: none; box-shadow: none; }
}
)css";
}

}  // namespace adjutant::replay::report
