import * as Dialog from '@radix-ui/react-dialog'
import type { ReactNode } from 'react'
import { useReturnFocus } from './return-focus'

export function Modal({
  title,
  detail,
  wide,
  onClose,
  children,
}: {
  title: string
  detail: string
  wide?: boolean
  onClose: () => void
  children: ReactNode
}): ReactNode {
  useReturnFocus()
  return (
    <Dialog.Root open onOpenChange={onClose}>
      <Dialog.Portal>
        <Dialog.Overlay className="modal-overlay" />
        <Dialog.Content className={wide ? 'modal wide' : 'modal'}>
          <Dialog.Title>{title}</Dialog.Title>
          <Dialog.Description className="muted">{detail}</Dialog.Description>
          {children}
        </Dialog.Content>
      </Dialog.Portal>
    </Dialog.Root>
  )
}
