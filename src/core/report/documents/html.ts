import { ACTION_SYMBOLS } from '../../base/actions'
import { plural } from '../../base/words'
import { MAX_INDENT } from '../../results/cascade'
import type { ValueDiff } from '../../results/value-diff'
import { signedLines } from '../diff-text'
import type { EditRow } from '../edits'
import { citationsOf } from '../terminal'
import { diagramOf } from './diagram'
import { EDIT_HEADINGS, editCells } from './edit-table'
import { html } from './escape'
import { STYLE } from './html-style'
import { describeCommit, describeProvenance } from './provenance'
import { chainRows, type Report, type Row, type Story } from './report'

const MAX_BOXES = 16
const MAX_LABEL = 90
const CHARACTER_WIDTH = 7.3
const BOX_HEIGHT = 24
const PITCH = 48
const INDENT = 36

/** An address too long for its line breaks at a dot, rather than within a name. */
const breakable = (text: string): string => html(text).replace(/\S{50,}/g, (word) => word.replaceAll('.', '.<wbr>'))

/** A tree that reads downwards. Each arrow links to the line that made it. */
function diagramSvg(story: Story, id: string): string {
  const { boxes, omitted } = diagramOf(story, MAX_BOXES)
  if (boxes.length === 0) return ''
  const lefts: number[] = []
  let width = 0
  const shapes = boxes.map(({ text, action, from, via, place }, index) => {
    const parentLeft = from === undefined ? undefined : (lefts[from] ?? 0)
    const [left, top] = [parentLeft === undefined ? 1 : parentLeft + INDENT, index * PITCH + 1]
    const label = text.length > MAX_LABEL ? `${text.slice(0, 3)}…${text.slice(4 - MAX_LABEL)}` : text
    const boxWidth = Math.ceil(label.length * CHARACTER_WIDTH) + 16
    lefts.push(left)
    width = Math.max(width, left + boxWidth + 1, Math.ceil(left + place.length * CHARACTER_WIDTH))
    const box = `<g class="${action ?? ''}"><rect x="${left}" y="${top}" width="${boxWidth}" height="${BOX_HEIGHT}" rx="5"/><text x="${left + 8}" y="${top + 16}">${html(label)}</text></g>`
    if (from === undefined) return box
    const line = `M${left - INDENT + 12} ${from * PITCH + BOX_HEIGHT + 1}V${top + BOX_HEIGHT / 2}H${left - 1}m-6 -4l6 4l-6 4`
    return `<a href="#${id}-${via}"><path d="${line}"/><text x="${left}" y="${top - 5}">${html(place)}</text></a>${box}`
  })
  const height = (boxes.length - 1) * PITCH + BOX_HEIGHT + 2
  const rest = omitted > 0 ? `<p class="muted">The diagram leaves out ${plural(omitted, 'change')}, which the list has.</p>` : ''
  return `<svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="group" aria-label="From the cause to its effects">${shapes.join('')}</svg>${rest}`
}

function diffBlock(diff: ValueDiff | undefined): string {
  const lines = (diff ? signedLines(diff) : []).map(({ kind, text }) => `<span class="${kind}">${html(text) || ' '}</span>`)
  return lines.length > 0 ? `<pre class="diff">${lines.join('')}</pre>` : ''
}

function editTable(rows: EditRow[]): string {
  const headings = EDIT_HEADINGS.map((heading) => `<th scope="col">${heading}</th>`).join('')
  const body = rows.map((row) => `<tr class="${row.edit.effect}"><td>${editCells(row, breakable).join('</td><td>')}</td></tr>`)
  return rows.length > 0 ? `<table aria-label="Edits"><thead><tr>${headings}</tr></thead><tbody>${body.join('\n')}</tbody></table>` : ''
}

function rowList(rows: Row[], id: string): string {
  const items = rows.map(({ step, depth }, index) => {
    const summary = step.action
      ? `<b><code class="tone">${html(ACTION_SYMBOLS[step.action])}</code> ${html(step.summary)}</b>`
      : html(step.summary)
    const sources = citationsOf(step).map(({ place, snippet }) => `<code class="source"><span>${html(place)}</span>${html(snippet)}</code>`)
    const note = step.note ? `<p class="muted">${html(step.note)}</p>` : ''
    const indent = Math.min(depth, MAX_INDENT) * 20
    return `<li id="${id}-${index}" class="${step.action ?? ''}" style="margin-left:${indent}px">${summary}${step.uncertain ? ' (uncertain)' : ''}${sources.join('')}${diffBlock(step.diff)}${note}</li>`
  })
  return `<ol>${items.join('\n')}</ol>`
}

function storySection(story: Story, id: string): string {
  const origin = story.origin ? `<small>${html(story.origin)}</small>` : ''
  return `<h2>${html(story.title)}<small>${story.effects}</small>${origin}</h2>${diagramSvg(story, id)}${rowList(story.rows, id)}`
}

function baseSection({ title, edits, stories }: NonNullable<Report['base']>): string {
  const told = stories.map((story, index) => storySection(story, `b${index}`))
  return `<section class="base"><h2>${html(title)}<small>No part of this branch, but an apply would make these changes too</small></h2>${editTable(edits)}${told.join('\n')}</section>`
}

function listSection(title: string, items: string[]): string {
  return items.length > 0 ? `<h2>${title}</h2><ul>${items.map((item) => `<li>${item}</li>`).join('')}</ul>` : ''
}

/** One file with no script, which fetches nothing. */
export function htmlReport(report: Report): string {
  const { headline, remark, product, provenance, warnings, edits, stories, base, findings, providers, fixes } = report
  return [
    '<!doctype html>',
    '<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">`,
    `<title>${html(headline)}</title><style>${STYLE}</style></head><body>`,
    `<h1>${breakable(headline)}</h1><p>${html(describeProvenance(provenance))}</p><p>${html(remark)}</p>`,
    `<p class="muted">Whyform, ${html(product)}${html(describeCommit(provenance))}</p>`,
    ...warnings.map((warning) => `<p class="warning tone">${html(warning)}</p>`),
    editTable(edits),
    ...stories.map((story, index) => storySection(story, `s${index}`)),
    base ? baseSection(base) : '',
    ...findings.map(
      ({ severity, summary, rule, steps, advice }, index) =>
        `<h2>${html(summary)}<small><span class="${severity} tone">${severity}</span> ${html(rule)}</small></h2>${rowList(chainRows(steps), `f${index}`)}<p>${html(advice)}</p>`,
    ),
    listSection(
      'Aliased or non-root providers',
      providers.map(({ provider, addresses }) => `<code>${html(provider)}</code>: ${html(addresses.join(', '))}`),
    ),
    listSection(
      'Fixes to try<small>whyform fix proves each with a trial plan</small>',
      fixes.map(({ summary }) => html(summary)),
    ),
    '</body></html>\n',
  ].join('\n')
}
