import type { Image } from './message.ts';

/** In base64 this is 5 MB, which is the most that every provider takes. */
export const maxImageBytes = 3_750_000;

const mediaTypes: string[] = ['image/png', 'image/jpeg', 'image/gif', 'image/webp'];

/** A file's kind as its first bytes show it, such as `application/pdf`. Undefined for text. */
export async function detectMediaType(bytes: Buffer): Promise<string | undefined> {
  const { fileTypeFromBuffer } = await import('file-type');
  return (await fileTypeFromBuffer(bytes))?.mime;
}

/** The bytes as an image, if they are one of a kind and size that models take. */
export async function toImage(bytes: Buffer): Promise<Image | undefined> {
  const mediaType = bytes.length <= maxImageBytes ? await detectMediaType(bytes) : undefined;
  if (!mediaType || !mediaTypes.includes(mediaType)) return undefined;
  return {
    type: 'image',
    mediaType: mediaType as Image['mediaType'],
    data: bytes.toString('base64'),
  };
}
