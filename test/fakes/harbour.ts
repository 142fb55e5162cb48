import { once } from 'node:events';
import { startHttpServer } from '../support/http-server';

export const PASSWORD = 'Sw0rd fish&chips';
const ROWS_ON_A_PAGE = 20;

const page = (title, body) =>
  `<!doctype html><meta charset="utf-8"><title>${title}</title><h1>${title}</h1>${body}`;

const LOGIN = `<form method="post" action="/login">
  <label>User <input name="user"></label>
  <label>Password <input name="password" type="password" id="password"></label>
  <button type="button" onclick="document.getElementById('password').type = 'text'">Reveal</button>
  <button>Sign in</button></form>`;

const BOOKING = `<div id="app"></div><script>setTimeout(() => {
  app.innerHTML = '<label>Vessel <input id="vessel"></label>' +
    '<label>Berth <select id="berth"><option>North<option>South</select></label>' +
    '<label><input type="checkbox" id="power"> Shore power</label><div id="book">Book</div>';
  book.addEventListener('click', async () => {
    const body = JSON.stringify({ vessel: vessel.value, berth: berth.value, power: power.checked });
    app.textContent = await (await fetch('/bookings', { method: 'POST', body })).text();
  });
}, 50)</script>`;

const PAYMENT = `<p>Dues: <span id="dues">40</span> crowns</p><form method="post" action="/payments">
  <label>Payee <input name="payee" value="Harbour office"></label>
  <label>PIN <input name="pin" type="password"></label><button>Pay</button></form>`;

const LIVE_DUES = `<script>fetch('/dues').then((reply) => reply.text()).then(async (text) => {
    dues.textContent = text;
    await fetch('/dues-shown');
  })</script>`;

const UPLOAD = `<form method="post" action="/manifests" enctype="multipart/form-data">
  <label>Manifest <input type="file" name="manifest"></label><button>Send</button></form>`;

function ships(number) {
  const ids = Array.from({ length: ROWS_ON_A_PAGE }, (_, index) => (number - 1) * ROWS_ON_A_PAGE + index + 1);
  const rows = ids.map((id) => `<tr><td>Ship ${id}<td>${id * 7} t<td><a href="/ships/${id}">Details</a>`);
  return `<table><tr><th>Name<th>Cargo<th>${rows.join('')}</table><a href="?page=${number + 1}">Next</a>`;
}

function rules() {
  const rule = (number) =>
    number === 150
      ? 'Pilots board at the <a href="/">outer buoy</a>.'
      : 'Keep the quay clear of ropes and nets.';
  return Array.from({ length: 200 }, (_, number) => `<h2>Rule ${number}</h2><p>${rule(number)}</p>`).join('');
}

/**
 * A small site with a login. With `site.holdsPayments`, a payment gets no answer. The page `/pay?live` asks for its
 * dues at once, and `site.raiseDues()` answers.
 */
export async function startHarbour() {
  const askedForDues = [];
  const site = await startHttpServer(({ method, path, query, headers, body }, response) => {
    const show = (title, html = '') =>
      response.writeHead(200, { 'content-type': 'text/html' }).end(page(title, html));
    const user = /user=(\w+)/.exec(headers.cookie ?? '')?.[1];
    const routes = {
      'GET /': () => show('Harbour', user ? `Signed in as ${user}` : '<a href="/login">Log in</a>'),
      'GET /login': () => show('Log in', LOGIN),
      'POST /login'() {
        const form = new URLSearchParams(body.toString());
        if (form.get('password') !== PASSWORD) {
          return show('Log in', `Wrong password: ${form.get('password')}${LOGIN}`);
        }
        response.writeHead(303, { location: '/', 'set-cookie': `user=${form.get('user')}; HttpOnly` }).end();
      },
      'GET /reminder': () => show('Log in', `Your password is ${PASSWORD}${LOGIN}`),
      'GET /book': () => show('Book a berth', BOOKING),
      'POST /bookings': () => response.end(`Booked: ${body}`),
      'GET /ships': () => show('Ships', ships(Number(query.page ?? 1))),
      'GET /rules': () => show('Rules', rules()),
      'GET /files': () => show('Files', `${UPLOAD}<a href="/tides.csv">Tide table</a>`),
      'POST /manifests': () => show('Received'),
      'GET /tides.csv': () =>
        response.writeHead(200, { 'content-disposition': 'attachment' }).end('high,06:10\n'),
      'GET /pay': () => show('Harbour dues', PAYMENT + ('live' in query ? LIVE_DUES : '')),
      'GET /dues': () => askedForDues.push(response),
      'POST /payments': () => site.holdsPayments || show('Paid'),
      'GET /loop': () => show('Loop', '<button onclick="for (;;);">Spin</button>'),
    };
    (routes[`${method} ${path}`] ?? (() => response.writeHead(404).end()))();
  });
  const requestsTo = (path) => site.requests.filter((request) => request.path === path);
  const arrival = async (path) => {
    while ((await site.nextRequest()).path !== path);
  };
  return Object.assign(site, {
    holdsPayments: false,
    requestsTo,
    arrival,
    /** Resolves when the latest tab that opened `/pay?live` has been closed. */
    departure: () => once(askedForDues.at(-1), 'close'),
    async raiseDues() {
      const shown = arrival('/dues-shown');
      for (const response of askedForDues.splice(0)) response.end('4000');
      await shown;
    },
  });
}
