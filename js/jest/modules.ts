// Adopts the browser libraries that test files load. Jest compiles a copy for each file, through `node:vm`,
// and tells an environment nothing of it.
import vm from 'node:vm';
import { adoptModule, isLibrary } from '../libraries.js';

type Wrapper = (module: { exports: unknown }, ...rest: unknown[]) => unknown;

function adopting(wrapper: Wrapper, file: string): Wrapper {
  return function (this: unknown, module, ...rest) {
    const result = wrapper.call(this, module, ...rest);
    adoptModule(file, module.exports);
    return result;
  };
}

function watchCommonJs(): void {
  const { compileFunction, Script } = vm;
  vm.compileFunction = (code, parameters, options) => {
    const [compiled, file] = [compileFunction(code, parameters, options), options?.filename ?? ''];
    return parameters?.[0] === 'module' && isLibrary(file) ? adopting(compiled as Wrapper, file) : compiled;
  };
  // Jest 29 runs a script whose value is an object with the module's wrapper.
  vm.Script = new Proxy(Script, {
    construct(_, args, newTarget) {
      const script: vm.Script = Reflect.construct(Script, args, newTarget);
      const file = args[1]?.filename ?? '';
      if (!isLibrary(file)) return script;
      script.runInContext = (...given) => {
        const wrappers = Object.entries<Wrapper>(Script.prototype.runInContext.apply(script, given));
        return Object.fromEntries(wrappers.map(([name, wrapper]) => [name, adopting(wrapper, file)]));
      };
      return script;
    },
  });
}

/** Only the module at the top of an import is told to evaluate, so the libraries are looked at after each. */
function watchEsModules(): void {
  const libraries = new Set<vm.Module>();
  vm.SourceTextModule = class extends vm.SourceTextModule {
    constructor(...args: ConstructorParameters<typeof vm.SourceTextModule>) {
      super(...args);
      if (isLibrary(this.identifier)) libraries.add(this);
    }

    override evaluate(options?: vm.ModuleEvaluateOptions): Promise<void> {
      return super.evaluate(options).then(() => {
        for (const library of libraries) {
          if (library.status !== 'evaluated') continue;
          libraries.delete(library);
          adoptModule(library.identifier, library.namespace);
        }
      });
    }
  };
}

/** Whether Node runs with `--experimental-vm-modules`, which Jest needs for ES modules. */
export const hasEsModules: boolean = 'SourceTextModule' in vm;

let isWatching = false;

export function adoptInSandboxes(): void {
  if (isWatching) return;
  isWatching = true;
  watchCommonJs();
  if (hasEsModules) watchEsModules();
}
