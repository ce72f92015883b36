// Makes a Jest environment give each test a scope, in which every page heals.
import { isActive } from '../flow/scope.js';
import { resetSession, warn } from '../flow/session.js';
import { healing, HealingError, type Options } from '../index.js';
import { adoptOnRequire } from '../libraries.js';
import { versionProblem } from '../versions.js';
import type { Event, State } from './circus.js';
import { Follower } from './follow.js';
import { adoptInSandboxes } from './modules.js';
import { joinRun } from './run.js';

/** What a class that extends ours can build on. */
export interface Environment {
  global: Record<string | symbol, any>;
  setup(): Promise<void>;
  teardown(): Promise<void>;
  exportConditions?(): string[];
  handleTestEvent?(event: any, state: any): void | Promise<void>;
}

export type EnvironmentClass = new (...args: any[]) => Environment;

/** The same environment, whose pages heal. */
export function withHealing<Base extends EnvironmentClass>(Base: Base): Base {
  return class extends Base {
    readonly #follower: Follower | undefined;
    #restoreTimer: (() => void) | undefined;
    #isConfigured = false;

    constructor(...args: any[]) {
      super(...args);
      const [{ globalConfig, projectConfig }, { testPath }] = args;
      const configure = (options: Options) => {
        this.#isConfigured = true;
        healing.configure(options);
      };
      this.global[Symbol.for('self-heal.api')] = { healing: { ...healing, configure }, HealingError };
      if (!isActive()) return;
      const problem = versionProblem(projectConfig.testRunner);
      if (problem) {
        warn(problem);
        return;
      }
      adoptOnRequire();
      adoptInSandboxes();
      const file = { file: testPath, project: projectConfig.displayName?.name };
      const callingTest = () =>
        this.global[Symbol.for('$$jest-matchers-object')]?.state.currentTestIdentity?.();
      this.#follower = new Follower(file, joinRun(globalConfig.seed), callingTest);
    }

    /** Our package answers to this condition with the API on the sandbox's global. */
    override exportConditions(): string[] {
      return ['self-heal-jest', ...(super.exportConditions?.() ?? [])];
    }

    override async setup(): Promise<void> {
      await super.setup();
      const [follower, { setTimeout }] = [this.#follower, this.global];
      if (!follower) return;
      // Jest's runner keeps the `setTimeout` that it finds as it loads, for the limits of tests and hooks.
      const holding = new Proxy(setTimeout, {
        apply: (_, self, [expire, ms, ...rest]) =>
          setTimeout.call(self, follower.hold(expire, ms), ms, ...rest),
      });
      this.global.setTimeout = holding;
      this.#restoreTimer = () => {
        if (this.global.setTimeout === holding) this.global.setTimeout = setTimeout;
      };
    }

    override handleTestEvent(event: Event, state: State): void | Promise<void> {
      try {
        if (event.name === 'setup') this.#restoreTimer?.();
        this.#follower?.handle(event, state);
      } catch (fault) {
        warn(fault);
      }
      return super.handleTestEvent?.(event, state);
    }

    override async teardown(): Promise<void> {
      this.#follower?.end(() => true);
      if (this.#isConfigured) resetSession();
      await super.teardown();
    }
  };
}
