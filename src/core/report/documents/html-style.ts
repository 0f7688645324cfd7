export const STYLE = `
:root { color-scheme: light dark; --text: light-dark(#1b1f27, #e3e6ec); --muted: light-dark(#59616f, #9aa3b2);
  --page: light-dark(#fff, #16181d); --card: light-dark(#f5f6f8, #1f232b); --line: light-dark(#b9bfca, #4a5261);
  --accent: light-dark(#3a51d1, #8fa4ff); --tone: var(--muted); --mono: 'JetBrains Mono', ui-monospace, Menlo, Consolas, monospace }
.create { --tone: light-dark(#146c36, #5fd08a) }
.update, .warning { --tone: light-dark(#855700, #e6b84f) }
.replace { --tone: light-dark(#b03a0b, #ff9660) }
.delete, .forget, .error { --tone: light-dark(#bd1f2d, #ff7d85) }
.read, .info { --tone: light-dark(#09677f, #58c7e6) }
body { max-width: 920px; margin: 0 auto; padding: 32px 24px; background: var(--page); color: var(--text);
  font: 14px/1.5 Inter, system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin: 0 0 4px; font-size: 22px }
h2 { margin: 32px 0 8px; padding-top: 16px; border-top: 1px solid var(--line); font-size: 16px; break-after: avoid }
h2 small, .muted { color: var(--muted); font-weight: 400 }
h2 small { display: block; font-size: 13px }
p { margin: 4px 0 }
code, svg { font: 12px/1.6 var(--mono); font-variant-ligatures: none }
ol { margin: 12px 0; padding: 0; list-style: none }
ol li { padding: 4px 0 4px 12px; border-left: 2px solid var(--tone); break-inside: avoid }
ol li:target { background: color-mix(in srgb, var(--accent) 14%, transparent) }
.tone { color: var(--tone) }
.source { display: block; margin-top: 2px; padding: 1px 8px; border-radius: 4px; background: var(--card) }
.source span { margin-right: 10px; color: var(--accent) }
svg { display: block; max-width: 100%; height: auto; margin: 12px 0; break-inside: avoid }
svg rect { fill: var(--card); stroke: var(--tone) }
svg text { fill: var(--text) }
svg a path { fill: none; stroke: var(--line); stroke-width: 1.5 }
svg a text { fill: var(--accent); font-size: 11px; text-decoration: underline }
svg a:hover path { stroke: var(--accent) }
@page { margin: 16mm }
@media print { :root { color-scheme: light } body { max-width: none; padding: 0; font-size: 12px } code { font-size: 10px } }
`
