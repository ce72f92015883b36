import { kept } from '../labels.mjs';

const controls = [
  'play-large',
  'restart',
  'rewind',
  'play',
  'fast-forward',
  'progress',
  'current-time',
  'duration',
  'mute',
  'volume',
  'fullscreen',
];

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { plyr: version },
  assets: ['plyr/dist/plyr.css', 'plyr/dist/plyr.js'],
  body: `<main style="width:900px"><section id="film"><h2>Harbour tour</h2><video controls></video></section>
    <section id="talk"><h2>Audio guide</h2><audio controls></audio></section></main>`,
  prepare: (page) =>
    page.evaluate(
      (options) => {
        for (const media of document.querySelectorAll('video, audio')) {
          void (window.Plyr ? new Plyr(media, options) : plyr.setup(media, options));
        }
      },
      { controls, iconUrl: '/plyr/dist/plyr.svg' },
    ),
});

/** @type {(player: string, name: string) => string} */
const control = (player, name) => `#${player} .plyr__controls [data-plyr=${name}]`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'plyr-players',
  license: 'MIT',
  before: release('2.0.18'),
  after: release('3.7.8'),
  labels: [
    kept('film-title', 'read', '#film h2'),
    ['play-large', 'click', '#film .plyr__play-large', '#film .plyr__control--overlaid'],
    ...['restart', 'rewind', 'play', 'fast-forward', 'mute', 'fullscreen'].map((name) =>
      kept(`film-${name}`, 'click', control('film', name)),
    ),
    ...['rewind', 'play', 'fast-forward', 'mute'].map((name) =>
      kept(`talk-${name}`, 'click', control('talk', name)),
    ),
    ...['film', 'talk'].flatMap((player) => [
      kept(`${player}-seek`, 'click', control(player, 'seek')),
      kept(`${player}-volume`, 'click', control(player, 'volume')),
      kept(`${player}-time`, 'read', `#${player} .plyr__time--current`),
      kept(`${player}-duration`, 'read', `#${player} .plyr__time--duration`),
    ]),
  ],
};
