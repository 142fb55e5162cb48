import type { FileReceiver } from '../../types';

export function inputKindOf(element: HTMLElement): 'file' | 'folder' | undefined {
  const input = element instanceof HTMLLabelElement ? element.control : element;
  if (!(input instanceof HTMLInputElement) || input.type !== 'file') return undefined;
  return input.webkitdirectory ? 'folder' : 'file';
}

export function receiveFile(element: HTMLElement): FileReceiver {
  const input = (element instanceof HTMLLabelElement ? element.control : element) as HTMLInputElement;
  const parts: Blob[] = [];
  return {
    add(base64) {
      const text = atob(base64);
      const bytes = new Uint8Array(text.length);
      for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
      parts.push(new Blob([bytes]));
    },
    put(name, type) {
      const transfer = new DataTransfer();
      transfer.items.add(new File(parts.splice(0), name, { type }));
      input.files = transfer.files;
      input.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
      input.dispatchEvent(new Event('change', { bubbles: true }));
    },
  };
}
