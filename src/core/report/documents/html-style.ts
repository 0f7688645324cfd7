export const STYLE = `
:root { color-scheme: light dark; --text: light-dark(#1b1f27, #e3e6ec); --muted: light-dark(#59616f, #9aa3b2);
  --page: light-dark(#fff, #16181d); --card: light-dark(#f5f6f8, #1f232b); --line: light-dark(#b9bfca, #4a5261);
  --accent: light-dark(#3a51d1, #8fa4ff); --tone: var(--muted); --mono: 'JetBrains Mono', ui-monospace, Menlo, Consolas, monospace }
.create, .added { --tone: light-dark(#146c36, #5fd08a) }
.update, .warning { --tone: light-dark(#855700, #e6b84f) }
.replace, .replaces { --tone: light-dark(#b03a0b, #ff9660) }
.delete, .destroys, .removed, .forget, .error { --tone: light-dark(#bd1f2d, #ff7d85) }
.read, .info { --tone: light-dark(#09677f, #58c7e6) }
body { max-width: 920px; margin: 0 auto; padding: 32px 24px; background: var(--page); color: var(--text);
  font: 14px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0 0 4px; font-size: 22px }
h2 { margin: 32px 0 8px; padding-top: 16px; border-top: 1px solid var(--line); font-size: 16px; break-after: avoid }
h2 small, .muted { color: var(--muted); font-weight: 400 }
h2 small { display: block; font-size: 13px }
p { margin: 4px 0 }
code, pre, svg { font: 12px/1.6 var(--mono); font-variant-ligatures: none }
ol { margin: 12px 0; padding: 0; list-style: none }
ol li { padding: 4px 0 4px 12px; border-left: 2px solid var(--tone); break-inside: avoid }
ol li:target { background: color-mix(in srgb, var(--accent) 14%, transparent) }
.tone { color: var(--tone) }
.source { display: block; margin-top: 2px; padding: 1px 8px; border-radius: 4px; background: var(--card) }
.source span { margin-right: 10px; color: var(--accent) }
table { width: 100%; margin: 20px 0 0; border-collapse: collapse; font-size: 13px }
th, td { padding: 6px 16px 6px 0; border-bottom: 1px solid var(--card); text-align: left; vertical-align: top }
th { border-color: var(--line); color: var(--muted); font-weight: 500 }
th:first-child { width: 17% }
th:last-child { width: 42%; padding-right: 0 }
th:nth-child(3) { width: 20% }
tr { break-inside: avoid }
td b { color: var(--tone) }
td i, tr.none { color: var(--muted) }
.diff { margin: 4px 0; padding: 4px 0; border-radius: 4px; background: var(--card); white-space: pre-wrap }
.diff span { display: block; padding: 0 8px }
.diff .added, .diff .removed { background: color-mix(in srgb, var(--tone) 15%, transparent) }
.diff .gap { color: var(--muted) }
.base { margin-top: 40px; padding: 0 20px 8px; border: 1px dashed var(--line); border-radius: 8px }
.base > h2:first-child { margin-top: 0; border: 0; font-size: 18px }
svg { display: block; max-width: 100%; height: auto; margin: 12px 0; break-inside: avoid }
svg rect { fill: var(--card); stroke: var(--tone) }
svg text { fill: var(--text) }
svg a path { fill: none; stroke: var(--line); stroke-width: 1.5 }
svg a text { fill: var(--accent); font-size: 11px; text-decoration: underline }
svg a:hover path { stroke: var(--accent) }
@page { margin: 16mm }
@media print { :root { color-scheme: light } body { max-width: none; padding: 0; font-size: 12px } code, pre { font-size: 10px } }
`
