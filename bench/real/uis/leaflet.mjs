import { kept } from '../labels.mjs';

/** @type {(version: string) => import('../freeze.mjs').Release} */
const release = (version) => ({
  packages: { leaflet: version },
  assets: ['leaflet/dist/leaflet.css', 'leaflet/dist/leaflet.js'],
  body: '<div id="map" style="height: 700px"></div>',
  prepare: (page) =>
    page.evaluate(() => {
      const map = L.map('map').setView([56, 15], 5);
      const ports = { Kiel: [54.3, 10.1], Riga: [56.9, 24.1], Oslo: [59.9, 10.7], Visby: [57.6, 18.3] };
      const markers = Object.entries(ports).map(([title, place]) => L.marker(place, { title }).addTo(map));
      const layers = (names) => Object.fromEntries(names.map((name) => [name, L.layerGroup()]));
      L.control
        .layers(layers(['Streets', 'Terrain', 'Depths']), layers(['Ferries', 'Buoys', 'Wind']), {
          collapsed: false,
        })
        .addTo(map);
      L.control.scale().addTo(map);
      map.attributionControl.addAttribution('<a href="#charts">Harbour charts</a>');
      markers[0].bindPopup('<h3>Kiel</h3><p>4 berths free</p><button>Book a berth</button>').openPopup();
    }),
});

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'leaflet-ports',
  license: 'BSD-2-Clause',
  before: release('0.7.7'),
  after: release('1.9.4'),
  labels: [
    ...['in', 'out'].map((way) => kept(`zoom-${way}`, 'click', `.leaflet-control-zoom-${way}`)),
    ...['Kiel', 'Riga', 'Visby'].map((port) => kept(`marker-${port}`, 'click', `img[title=${port}]`)),
    kept('popup-title', 'read', 'h3'),
    kept('popup-text', 'read', '.leaflet-popup p'),
    kept('book', 'click', '.leaflet-popup button'),
    kept('close-popup', 'click', '.leaflet-popup-close-button'),
    ...['Streets', 'Terrain', 'Depths', 'Ferries', 'Wind'].map((layer) => [
      ...kept(layer, 'click', `label:has-text("${layer}") input`),
      `label:has-text("${layer}")`,
      `label:has-text("${layer}") > span`,
    ]),
    kept('buoys-label', 'click', 'label:has-text("Buoys")'),
    ...['km', 'mi'].map((unit) =>
      kept(`scale-${unit}`, 'read', `.leaflet-control-scale-line:text("${unit}")`),
    ),
    kept('leaflet-link', 'click', 'a:has-text("Leaflet")'),
    kept('charts-link', 'click', '[href="#charts"]'),
    kept('map', 'click', '#map'),
  ],
};
