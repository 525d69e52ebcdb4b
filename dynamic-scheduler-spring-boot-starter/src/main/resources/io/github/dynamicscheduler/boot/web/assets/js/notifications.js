// Toasts that report a result, and the dialog that confirms a destructive action.
import { emitEvent, tags, useEffect, useRef, useState, useWindowEvent } from './dom.js';
import { renderIcon } from './widgets.js';

const { article, button, dialog, div, footer, h2, p, span } = tags;
const TOAST_TIMEOUT_MILLIS = 4000;

export const showToast = (text, variant = 'success') => emitEvent('toast', { text, variant });

/** Takes `{ title, text, confirmLabel }`, and resolves to whether the user confirmed. */
export const requestConfirmation = (options) => new Promise((resolve) => emitEvent('confirm', { ...options, resolve }));

/** Shows the last three toasts. An error has no timeout. */
export function Toasts() {
  const [toasts, setToasts] = useState([]);
  const dismissToast = (toast) => setToasts((previous) => previous.filter((other) => other !== toast));
  useWindowEvent('toast', ({ detail: toast }) => {
    setToasts((previous) => [...previous.slice(-2), toast]);
    if (toast.variant === 'success') setTimeout(() => dismissToast(toast), TOAST_TIMEOUT_MILLIS);
  });
  return div({ class: 'toasts', role: 'status' }, toasts.map((toast) =>
    div({ class: `toast ${toast.variant}`, key: toast },
      renderIcon(toast.variant === 'success' ? 'check-circle-fill' : 'exclamation-triangle-fill'),
      span(toast.text),
      button({ class: 'icon-button', 'aria-label': 'Dismiss', onClick: () => dismissToast(toast) }, renderIcon('x-lg')))));
}

export function ConfirmationDialog() {
  const [request, setRequest] = useState();
  const dialogRef = useRef();
  useWindowEvent('confirm', ({ detail }) => setRequest(detail));
  useEffect(() => {
    dialogRef.current?.showModal();
  }, [request]);
  const onClose = () => {
    request.resolve(dialogRef.current.returnValue === 'confirmed');
    setRequest(null);
  };
  return request && dialog({ ref: dialogRef, onClose, 'aria-labelledby': 'dialog-title' },
    article(h2({ id: 'dialog-title' }, request.title), p(request.text),
      footer({ class: 'toolbar' },
        button({ autofocus: true, onClick: () => dialogRef.current.close() }, 'Go back'),
        button({ class: 'danger', onClick: () => dialogRef.current.close('confirmed') }, request.confirmLabel))));
}
