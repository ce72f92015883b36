import { callApi } from '../shell/api-client.js';
import { report, result } from '../shell/components.js';
import { h } from '../shell/dom.js';
import { showBare } from '../shell/layout.js';
import { query } from '../shell/state.js';

showBare(h('h1', document.title), result);
const { ok, data } = await callApi('verify', { code: query.get('code'), challenge: query.get('challenge') });
report(ok ? 'Signed in' : data.error, ok ? 'good' : 'bad');
