const headBytes = 256 * 1024;
const tailBytes = 256 * 1024;

/** Keeps the head and the tail of a stream of any length, in bounded memory. */
export class CappedOutput {
  private readonly head: Buffer = Buffer.allocUnsafe(headBytes);
  private headLength = 0;
  private tail: Buffer[] = [];
  private tailLength = 0;
  private total = 0;

  add(chunk: Buffer): void {
    this.total += chunk.length;
    const copied = chunk.copy(this.head, this.headLength);
    this.headLength += copied;
    if (copied === chunk.length) return;

    this.tail.push(chunk.subarray(copied));
    this.tailLength += chunk.length - copied;
    if (this.tailLength > 2 * tailBytes) {
      this.tail = [this.lastBytes()];
      this.tailLength = tailBytes;
    }
  }

  text(): string {
    const tail = this.lastBytes();
    const omitted = this.total - this.headLength - tail.length;
    const notice = omitted > 0 ? `\n[${omitted} bytes of output left out]\n` : '';
    return Buffer.concat([
      this.head.subarray(0, this.headLength),
      Buffer.from(notice),
      tail,
    ]).toString();
  }

  private lastBytes(): Buffer {
    return Buffer.concat(this.tail).subarray(-tailBytes);
  }
}
