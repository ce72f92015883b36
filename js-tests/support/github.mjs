// A loopback stand-in for GitHub's pull request API, over a real bare repository.
import { spawnSync } from 'node:child_process';
import { serveJson } from './loopback.mjs';

const TOKEN = 'ghs_stand-in-token';
const AUTHOR = 'repair-bot';

/**
 * Starts the stand-in for the repository `shop/web`, whose git data is in the folder `bare`.
 *
 * `pulls` holds the pull requests and `refused` the reasons for turning requests down. Responses that are
 * put in `faults` are sent first, one for each request. Until the second `limitedUntil`, the rate limit is used up.
 * @param {string} bare
 * @param {string[]} collaborators The users and team slugs who may be asked to review.
 */
export async function startGitHub(bare, collaborators = []) {
  const standIn = { pulls: [], refused: [], faults: [], writes: 0, limitedUntil: 0 };
  const git = (...args) => spawnSync('git', args, { cwd: bare, encoding: 'utf8' });
  const exists = (branch) => git('show-ref', '--verify', `refs/heads/${branch}`).status === 0;
  const refuse = (status, message) => {
    standIn.refused.push(message);
    // Only a custom error has a message. The others have a field and a code.
    const errors = [{ resource: 'PullRequest', ...(message.code ? message : { code: 'custom', message }) }];
    return { status, body: status === 422 ? { message: 'Validation Failed', errors } : { message } };
  };
  const textFault = ({ title, body = '' }) =>
    (!title && 'title is missing') ||
    ([...title].length > 256 && 'title is too long') ||
    ([...body].length > 65_536 && 'body is too long');

  function list(query) {
    const [owner, branch] = query.get('head')?.split(':') ?? [];
    const [state, size] = [query.get('state') ?? 'open', Math.min(Number(query.get('per_page') ?? 30), 100)];
    // GitHub ignores a head that names no owner.
    const matching = standIn.pulls
      .filter((pull) => !branch || (owner === 'shop' && pull.head.ref === branch))
      .filter((pull) => state === 'all' || pull.state === state);
    const start = (Number(query.get('page') ?? 1) - 1) * size;
    return { body: matching.toReversed().slice(start, start + size) };
  }

  function create({ head, base, title, body }) {
    const isTwin = (pull) => pull.state === 'open' && pull.head.ref === head && pull.base.ref === base;
    const fault =
      textFault({ title, body }) ||
      (!exists(head) && { field: 'head', code: 'invalid' }) ||
      (!exists(base) && { field: 'base', code: 'invalid' }) ||
      (!git('rev-list', `${base}..${head}`).stdout && `No commits between ${base} and ${head}`) ||
      (standIn.pulls.some(isTwin) && 'A pull request already exists');
    if (fault) return refuse(422, fault);
    const number = standIn.pulls.length + 1;
    const state = { state: 'open', closed_at: null, merged_at: null, reviewers: [] };
    const links = {
      head: { ref: head },
      base: { ref: base },
      html_url: `${server.url}/shop/web/pull/${number}`,
    };
    standIn.pulls.push({ number, title, body, user: { login: AUTHOR }, ...state, ...links });
    return { status: 201, body: standIn.pulls.at(-1) };
  }

  function requestReviews(pull, { reviewers = [], team_reviewers: teams = [] }) {
    const asked = [...reviewers, ...teams];
    if (reviewers.includes(AUTHOR)) return refuse(422, 'Review cannot be requested from pull request author');
    if (asked.length === 0 || asked.some((name) => !collaborators.includes(name)))
      return refuse(422, 'Reviews may only be requested from collaborators');
    pull.reviewers = [...new Set([...pull.reviewers, ...asked])];
    return { status: 201, body: pull };
  }

  const server = await serveJson(({ method, url, headers, body }) => {
    if (standIn.faults.length > 0) return standIn.faults.shift();
    if (Date.now() < standIn.limitedUntil * 1000) {
      const limit = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': `${standIn.limitedUntil}` };
      return { ...refuse(403, 'You have exceeded a secondary rate limit'), headers: limit };
    }
    if (!headers['user-agent']) return refuse(403, 'Request forbidden: a User-Agent is required');
    if (headers.authorization !== `Bearer ${TOKEN}`) return refuse(401, 'Bad credentials');
    if ((headers['x-github-api-version'] ?? '2022-11-28') !== '2022-11-28')
      return refuse(400, 'Unknown version');
    const [route, number, action] =
      url.pathname.match(/^\/api\/v3\/repos\/shop\/web\/pulls(?:\/(\d+)(\/\w+)?)?$/) ?? [];
    const pull = standIn.pulls[number - 1];
    if (method !== 'GET') standIn.writes++;
    if (route && !number && method === 'GET') return list(url.searchParams);
    if (route && !number && method === 'POST') return create(body);
    if (pull && action === '/requested_reviewers' && method === 'POST') return requestReviews(pull, body);
    if (!pull || action || method !== 'PATCH') return refuse(404, 'Not Found');
    const fault = textFault({ ...pull, ...body });
    return fault ? refuse(422, fault) : { body: Object.assign(pull, body) };
  });

  /** What a person does on the site. @param {any} pull @param {{ merge?: boolean }} [options] */
  const closePull = (pull, { merge } = {}) => {
    const now = new Date().toISOString().replace(/\.\d+/, '');
    Object.assign(pull, { state: 'closed', closed_at: now, merged_at: merge ? now : null });
    if (merge) git('update-ref', `refs/heads/${pull.base.ref}`, `refs/heads/${pull.head.ref}`);
  };
  const env = { GITHUB_TOKEN: TOKEN, GITHUB_API_URL: `${server.url}/api/v3`, NO_PROXY: '127.0.0.1' };
  return Object.assign(standIn, server, { env, closePull });
}
