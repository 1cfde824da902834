/** Remembers the latest few answers to questions whose answers never change, and may be large. */
export class Recent<Answer> {
  private readonly answers = new Map<string, Promise<Answer>>();

  constructor(private readonly size: number) {}

  get(question: string, ask: () => Promise<Answer>): Promise<Answer> {
    const answer = this.answers.get(question) ?? ask();
    this.answers.delete(question);
    this.answers.set(question, answer);
    for (const old of [...this.answers.keys()].slice(0, -this.size)) this.answers.delete(old);
    answer.catch(() => this.answers.delete(question));
    return answer;
  }
}
