const { run, say } = require('./run');
const { CONDA_PREFIX, findProgram, missingPackages } = require('./tools');

const MANAGERS = {
  apt: {
    needsRoot: true,
    steps: (packages) => [
      ['apt-get', 'update', '-qq'],
      ['apt-get', 'install', '-y', '-qq', '--no-install-recommends', ...packages],
    ],
    advice: (packages) => `sudo apt-get install ${packages.join(' ')}`,
  },
  conda: {
    steps: (packages) => [
      ['micromamba', 'create', '-qy', '-p', CONDA_PREFIX, '-c', 'conda-forge', ...packages],
    ],
    advice: (packages) => `conda install -c conda-forge ${packages.join(' ')}`,
  },
};

function missingByManager() {
  return Object.entries(MANAGERS)
    .map(([name, manager]) => ({ ...manager, packages: missingPackages(name) }))
    .filter(({ packages }) => packages.length > 0);
}

/** Installs the tests' missing tools where that needs no question. What stays missing is reported after the run. */
async function installTools() {
  for (const { needsRoot, steps, packages } of missingByManager()) {
    const commands = steps(packages);
    if (!findProgram([commands[0][0]]) || (needsRoot && process.getuid?.() !== 0)) continue;
    say(`Installing ${packages.join(', ')} for the tests.`);
    for (const [program, ...args] of commands) {
      await run(findProgram([program]), args, { env: { DEBIAN_FRONTEND: 'noninteractive' } });
    }
  }
}

/** The command lines that would install what is missing. */
function installLines() {
  return missingByManager().map(({ advice, packages }) => advice(packages));
}

module.exports = { installLines, installTools };
