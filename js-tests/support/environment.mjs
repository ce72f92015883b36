// Keeps the settings of the shell, the git hook or the CI job that started the tests away from what they start.

// In a hook these name this checkout, and a test's `git commit` would land there, whatever its folder.
for (const name of Object.keys(process.env)) if (name.startsWith('GIT_')) delete process.env[name];

/** With these a program could reach a real API, or take this test run or this CI for its own. */
const WITHHELD = /^(ANTHROPIC_|GITHUB_|NODE_TEST_|SELF_HEAL(?!_CHROMIUM)|CI$)/;

/**
 * The environment for a program that a test starts.
 * @returns {Record<string, string>}
 */
export function inheritedEnv() {
  return Object.fromEntries(Object.entries(process.env).filter(([name]) => !WITHHELD.test(name)));
}
