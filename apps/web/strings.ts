/** Every word of the interface. Lesson text comes from the lessons. */

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}

export const strings = {
  /** The tag of the language that these are in. */
  language: 'en',
  site: {
    name: 'Troubleshooting Garden',
    description: 'Repair really broken Terraform projects in a browser sandbox.',
    skip: 'Skip to the content',
    lessons: 'All lessons',
    toggleTheme: 'Switch between light and dark',
    footer: 'Real Terraform, an emulated cloud, and nothing that you can break for good.',
    cancel: 'Cancel',
    dismiss: 'Dismiss',
    preparing: 'Sandboxes are still being set up. You can read the lessons meanwhile.',
    unreachable: 'The server did not answer. Check your connection and try again.',
    badAnswer: (status: number): string =>
      `The server answered with status ${status}. Try again in a moment.`,
  },
  catalog: {
    eyebrow: 'Hands-on Terraform troubleshooting',
    headline: 'Follow the error',
    headlineEnd: 'down to its root.',
    intro:
      'Each lesson hands you a Terraform project that is really broken, and a terminal to mend it in. No sign-up, nothing to install, no cloud bill.',
    browse: 'Choose a lesson',
    lessons: 'Lessons',
    tally: (finished: number, total: number): string =>
      finished > 0 ? `${finished} of ${total} finished` : count(total, 'lesson'),
    empty: 'This site has no lessons yet.',
    articles: 'Reference',
    how: 'How it works',
    principles: [
      {
        title: 'The failure is real',
        text: 'Real Terraform and real providers run against an emulated cloud, so you read the errors that you would read at work.',
      },
      {
        title: 'Any true fix passes',
        text: 'Checks look at your plan, state and cloud as you work. They judge the outcome, not the way that you typed it.',
      },
      {
        title: 'Mistakes cost nothing',
        text: 'Destroy something that matters and you learn what it would have cost in production. Then rewind and try again.',
      },
    ],
  },
  lesson: {
    minutes: (minutes: number): string => `${minutes} min`,
    steps: (steps: number): string => count(steps, 'step'),
    finished: 'Finished',
    inProgress: (passed: number, total: number): string => `In progress · ${passed} of ${total}`,
    start: 'Start the sandbox',
    continue: 'Continue',
    noSignUp: 'No sign-up. This browser keeps your place.',
    story: 'The story',
    stepsHeading: 'The steps',
    recap: 'What to take away',
    spoiler: 'Spoiler: this gives the answers away. Open it now, or finish the lesson first.',
    prerequisites: 'Best taken after:',
    next: 'Where to go next',
    language: 'Language of the lesson',
    commands: 'Commands',
    concepts: 'Concepts',
    reading: 'Related reading',
    holds: 'In your sandbox',
    engines: {
      terraform: 'Terraform 1.9, with OpenTofu 1.9 beside it',
      opentofu: 'OpenTofu 1.9, with Terraform 1.9 beside it',
    },
    aws: 'The AWS CLI, and LocalStack 3.8 as the emulated AWS',
    azure: {
      standIn: 'A stand-in, not Azure:',
      text: 'a small imitation of Resource Manager, for a few network types. The azurerm provider is real.',
    },
    noCloud: 'No cloud: this lesson needs none',
    image: 'More providers or tools, from the image',
    tools: 'jq, git, graphviz, python3, vim, nano and less',
    offline: 'Offline providers, and no internet',
    project: 'The project, in',
    expiry: (minutes: number): string =>
      minutes < 1
        ? `It expires after ${count(Math.round(minutes * 60), 'idle second')}. Your work is saved.`
        : `It expires after ${count(Math.round(minutes), 'idle minute')}. Your work is saved.`,
  },
  startOver: {
    button: 'Start over',
    title: 'Start this lesson over?',
    text: 'You get the broken project as it first was, and begin at step 1. Your present files and passed steps are left behind.',
  },
  code: {
    copy: 'Copy',
    copied: 'Copied',
    copyFailed: 'The browser refused to copy. Select the text and copy it yourself.',
    run: 'Run',
    notRun: (reason: string): string => `Not run: ${reason}.`,
    notReady: 'the sandbox is not running',
    write: 'Write to file',
    written: 'Written',
    replaceTitle: (path: string): string => `Replace ${path}?`,
    replaceText:
      'Your sandbox has a file of this name with other content, which will be lost. If an editor has it open, open it again afterwards.',
    replace: 'Replace',
    aside: 'More on this',
  },
  preview: {
    warned: (slug: string, warnings: number): string =>
      `The lesson “${slug}” has ${count(warnings, 'warning')}`,
    partly: (slug: string): string => `A translation of “${slug}” has errors, and is left out`,
    lastGood: (slug: string): string => `The lesson “${slug}” has errors, so its last good version is shown`,
    leftOut: (slug: string): string => `The lesson “${slug}” has errors, and cannot be shown yet`,
    warning: 'Warning: ',
    waiting: {
      title: 'Not sprouted yet',
      text: 'Mend the errors above and save. The lesson then appears here.',
    },
    empty: (folder: string): string =>
      `There is no lesson to show in ${folder} yet. One appears here as soon as it is saved without errors; “tfgarden new my-lesson” in that folder writes one.`,
    removed: (slug: string, folder: string): string =>
      `The lesson “${slug}” is no longer in ${folder}. You can carry on with its last version.`,
    parts: { files: 'starter files', setup: 'setup', sandbox: 'sandbox settings' },
    outdated: (parts: string[]): string =>
      `The lesson’s ${new Intl.ListFormat('en-GB').format(parts)} changed after this attempt began. Start over to get the change.`,
  },
  workbench: {
    instructions: 'Instructions',
    terminal: 'Terminal',
    resize: 'Resize the instructions and the terminal',
    interrupt: 'Interrupt',
    interruptHelp: 'Send Ctrl-C to the running command',
    leaveTerminal: 'leaves the terminal',
    reconnecting: 'The connection to the server was lost. Reconnecting…',
    timeLeft: 'Time until the idle sandbox expires',
    idleLeft: 'left if idle',
    expiring: 'This sandbox has been idle and will expire soon. Your work will be saved.',
    extend: 'Keep it running',
    end: 'End sandbox',
    endTitle: 'End this sandbox?',
    endText: 'Your work is saved, and you can resume later. A command that is still running is stopped.',
  },
  step: {
    list: 'Steps',
    position: (number: number, total: number): string => `Step ${number} of ${total}`,
    states: { passed: 'passed', current: 'current', ahead: 'ahead' },
    passed: (number: number): string => `Step ${number} passed`,
    readingAhead: 'You are reading ahead.',
    back: (number: number): string => `Back to step ${number}`,
    recap: 'Recap',
    answer: 'Answer',
    passedAhead: 'You were ahead: your repair already covers it. Its text is still worth a read.',
    yourAnswer: 'Your answer',
    hint: (number: number): string => `Hint ${number}`,
    showHint: 'Show a hint',
    hintsLeft: (left: number): string => `${left} left`,
    hintOffered: 'There is a hint about what the terminal just showed.',
  },
  rewind: {
    button: 'Rewind…',
    afterDamage: 'Rewind to the start of this step',
    title: (number: number): string => `Rewind to the start of step ${number}?`,
    text: 'Files, Terraform state and the cloud go back to how they were when the step began, in a new sandbox. Everything that you changed since is lost.',
    passAgain: 'You will need to pass this step and those after it again.',
    confirm: 'Rewind',
  },
  verdict: {
    panel: 'Goals',
    heading: (number: number): string => `Step ${number} goals`,
    check: 'Check',
    checking: 'Checking…',
    tally: (held: number, total: number): string => `${held} of ${total} met`,
    kinds: {
      fail: 'Not yet',
      damaged: 'That would have been an incident',
      busy: 'A command is still running',
      error: 'The check could not run',
    },
    notYourFault: 'This says nothing about your answer.',
    statuses: {
      holds: 'Met',
      misses: 'Not met',
      blocked: 'Cannot be judged yet',
      waiting: 'Tried once the rest is met',
      open: 'Open',
    },
    expected: 'Expected',
    actual: 'Actual',
    found: 'So far',
    seen: 'What the check saw',
    toQuestion: 'Answer the question',
    sameDiagnostic: 'Held up by the same error.',
    allPassed: 'Every step passed',
  },
  completion: {
    eyebrow: 'Lesson finished',
    title: 'Back in good health.',
    stay: 'The sandbox is yours to explore for as long as it runs.',
    more: 'More lessons',
  },
  sandbox: {
    resume: 'Resume',
    retry: 'Try again',
    starting: { title: 'Preparing your sandbox', text: 'You can begin reading meanwhile.' },
    failed: { title: 'The sandbox could not run', text: 'Nothing that you saved is lost.' },
    expired: {
      title: 'The sandbox expired',
      text: 'It stood idle for too long. Resume to carry on from your saved work.',
    },
    ended: { title: 'You ended the sandbox', text: 'Your work is saved. Resume whenever you like.' },
    paused: {
      title: 'The sandbox is paused',
      text: 'The server was shut down. Resume to carry on from your saved work.',
    },
  },
  notFound: {
    title: 'Nothing grows here',
    text: 'There is no page at this address. An attempt opens only in the browser that began it.',
  },
  crash: {
    title: 'This page could not be shown',
    text: 'The fault is ours, and your work is not affected. The server’s log has the cause.',
    retry: 'Try again',
  },
};
