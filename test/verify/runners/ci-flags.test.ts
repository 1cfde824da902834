import { projects } from '../../support/projects.ts';
import { exhaustive, slow } from '../../support/slow.ts';
import { getStatuses, runFiles, testWith, withSolution } from './checkout.ts';

const ci = (run) => ({
  '.github/workflows/ci.yml': JSON.stringify({ on: 'push', jobs: { test: { steps: [{ run }] } } }),
});

exhaustive(testWith('go'))("a data race fails a test if CI's Go looks for races", async () => {
  const report = await runFiles({
    ...ci('go test -race -v'),
    'go.mod': 'module app\ngo 1.21',
    'a_test.go': `package app
import "testing"
func TestCalm(t *testing.T) {}
func TestRacy(t *testing.T) {
	count, done := 0, make(chan bool)
	go func() { count++; done <- true }()
	count++
	<-done
}`,
  });
  expect(getStatuses(report)).toEqual({ TestCalm: 'passed', TestRacy: 'failed' });
});

slow(testWith('cargo'))('a test behind a feature runs if CI turns that on', async () => {
  const report = await runFiles({
    ...ci('cargo test --all-features'),
    'Cargo.toml': '[package]\nname = "app"\nedition = "2021"\n[features]\nextra = []\n',
    'src/lib.rs':
      '#[test] fn plain() {}\n#[cfg(feature = "extra")] #[test] fn extra() { panic!() }',
  });
  expect(getStatuses(report)).toEqual({ plain: 'passed', extra: 'failed' });
});

exhaustive(testWith('mvn'))(
  "Maven's integration tests run if CI verifies, and its Javadoc does not",
  async () => {
    const files = withSolution(projects.maven);
    const failsafe =
      '<plugin><artifactId>maven-failsafe-plugin</artifactId><version>3.1.2</version><executions><execution><goals><goal>integration-test</goal><goal>verify</goal></goals></execution></executions></plugin>';
    const javadoc =
      '<plugin><artifactId>maven-javadoc-plugin</artifactId><version>3.6.3</version><configuration><javadocExecutable>/missing</javadocExecutable></configuration><executions><execution><goals><goal>jar</goal></goals></execution></executions></plugin>';
    const report = await runFiles({
      ...files,
      ...ci('mvn -B verify'),
      'pom.xml': files['pom.xml'].replace('</plugins>', `${failsafe}${javadoc}$&`),
      'src/test/java/calc/CalcIT.java':
        'package calc;\nclass CalcIT { @org.junit.jupiter.api.Test void whole() { throw new Error(); } }',
    });
    expect(report.status).toBe('failed');
    expect(getStatuses(report)).toEqual({
      'CalcTest.addsZero': 'passed',
      'CalcTest.addsTwoNumbers': 'passed',
      'CalcIT.whole': 'failed',
    });
  },
);
