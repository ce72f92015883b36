const { writeFileSync } = require('node:fs');

const flows = [
  { id: 'orders', type: 'tab', label: 'Orders' },
  { id: 'stock', type: 'tab', label: 'Stock' },
  { id: 'poll', type: 'inject', z: 'orders', name: 'Poll depot', x: 140, y: 80, wires: [['log']] },
  { id: 'log', type: 'debug', z: 'orders', name: 'Log order', active: true, x: 380, y: 80, wires: [] },
];
writeFileSync('flows.json', JSON.stringify(flows));
writeFileSync('settings.js', "module.exports = { uiHost: '127.0.0.1', editorTheme: { tours: false } };");
process.argv.splice(2, 1, '--port', process.argv[2], '--userDir', process.cwd(), 'flows.json');
require('node-red/red.js');
