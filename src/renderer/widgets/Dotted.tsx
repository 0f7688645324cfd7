import { Fragment, type ReactNode } from 'react'

/** Lets a line break after a dot, so that a long address does not break inside a name. */
export function Dotted({ text }: { text: string }): ReactNode {
  return text.split(/(?<=\.)(?=[a-z_])/).map((part, index) => (
    <Fragment key={index}>
      {index > 0 && <wbr />}
      {part}
    </Fragment>
  ))
}
