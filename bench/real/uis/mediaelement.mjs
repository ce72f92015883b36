import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { mediaelement: version, jquery: '3.7.1' },
  assets: [
    'jquery/dist/jquery.min.js',
    'mediaelement/build/mediaelementplayer.min.css',
    'mediaelement/build/mediaelement-and-player.min.js',
  ],
  body: `<section id="film"><h2>Canal cruise</h2>
    <video width="720" height="400" preload="none" src="canal.webm" type="video/webm"></video></section>
    <section id="bells"><h2>Tower bells</h2><audio preload="none" src="bells.ogg" type="audio/ogg"></audio></section>
    <section id="market"><h2>Fish market</h2><audio preload="none" src="market.ogg" type="audio/ogg"></audio></section>`,
  prepare: (page) =>
    page.evaluate(() => void $('video, audio').mediaelementplayer({ alwaysShowControls: true })),
});

/** @type {(player: string, action: string, name: string) => import('../freeze.mjs').Label} */
const part = (player, action, name) => [
  `${player}-${name}`,
  action,
  `#${player} .mejs-${name}`,
  `#${player} .mejs__${name}`,
];

/** @type {(player: string, name: string) => import('../freeze.mjs').Label} */
function button(player, name) {
  const [id, action, before, after] = part(player, 'click', `${name}-button`);
  return [id, action, `${before} > button`, `${after} > button`, after];
}

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'mediaelement-players',
  license: 'MIT',
  before: release('2.23.5'),
  after: release('4.2.17'),
  labels: [
    kept('film-title', 'read', '#film h2'),
    part('film', 'click', 'overlay-button'),
    button('film', 'fullscreen'),
    ...['film', 'bells', 'market'].flatMap((player) => [
      button(player, 'playpause'),
      button(player, 'volume'),
      part(player, 'click', 'time-slider'),
      part(player, 'read', 'currenttime'),
      part(player, 'read', 'duration'),
    ]),
    ...['bells', 'market'].map((player) => part(player, 'click', 'horizontal-volume-slider')),
  ],
};
