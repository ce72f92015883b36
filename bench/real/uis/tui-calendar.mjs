import { kept } from '../labels.mjs';

const events = ['Load barley', 'Weigh cocoa', 'Ship flax', 'Count olives'].map((title, n) => ({
  id: `${n}`,
  calendarId: 'depot',
  title,
  location: 'Riga',
  body: 'Gate 4',
  state: 'Busy',
  category: 'time',
  start: `2024-03-${11 + n * 3}T09:00:00`,
  end: `2024-03-${11 + n * 3}T10:00:00`,
}));
const body = '<div id="plan" style="height: 760px"></div>';
const [OLD, NEW] = ['.tui-full-calendar-', '.toastui-calendar-'];

/** @param {import('@playwright/test').Page} page */
async function prepare(page) {
  await page.evaluate((list) => {
    const calendar = new tui.Calendar('#plan', {
      defaultView: 'month',
      useDetailPopup: true,
      usageStatistics: false,
      calendars: [{ id: 'depot', name: 'Depot' }],
    });
    calendar.setDate(new Date(2024, 2, 15));
    (calendar.createEvents ?? calendar.createSchedules).call(calendar, list);
  }, events);
  await page.getByText('Weigh cocoa').click({ delay: 200 });
}

const before = {
  packages: { 'tui-calendar': '1.15.3', 'tui-code-snippet': '1.5.2' },
  assets: [
    'tui-code-snippet/dist/tui-code-snippet.js',
    'tui-calendar/dist/tui-calendar.css',
    'tui-calendar/dist/tui-calendar.js',
  ],
  body,
  prepare,
};
const after = {
  packages: { '@toast-ui/calendar': '2.1.3' },
  assets: ['@toast-ui/calendar/dist/toastui-calendar.css', '@toast-ui/calendar/dist/toastui-calendar.js'],
  body,
  prepare,
};

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'tui-calendar-event',
  license: 'MIT',
  before: before,
  after: after,
  labels: [
    ...['Sun', 'Wed', 'Sat'].map((day) => kept(day, 'read', `:text-is("${day}")`)),
    ...[8, 19, 31].map((day) =>
      kept(`date-${day}`, 'read', `[class*="weekday-grid-date"]:text-is("${day}")`),
    ),
    ...[7, 22].map((day) => [
      `day-${day}`,
      'click',
      `${OLD}weekday-grid-line:has(:text-is("${day}"))`,
      `${NEW}daygrid-cell:has(:text-is("${day}"))`,
    ]),
    ...['Load barley', 'Weigh cocoa', 'Count olives'].map((title) => [
      title,
      'click',
      `${OLD}weekday-schedule:has-text("${title}")`,
      `${NEW}weekday-event:has-text("${title}")`,
      `${NEW}weekday-event-block:has-text("${title}")`,
    ]),
    [
      'title-flax',
      'read',
      `${OLD}weekday-schedule-title:has-text("flax")`,
      `${NEW}weekday-event-title:has-text("flax")`,
      'span:text-is("Ship flax")',
      `${NEW}template-time:has-text("flax")`,
    ],
    ['popup', 'read', `${OLD}popup-container`, `${NEW}detail-container`, `${NEW}popup-container`],
    ['popup-title', 'read', `${OLD}schedule-title`, `${NEW}template-popupDetailTitle`],
    ['popup-date', 'read', `${OLD}popup-detail-date`, `${NEW}template-popupDetailDate`],
    ...['Riga', 'Busy', 'Depot', 'Gate 4'].map((text) => kept(text, 'read', `span:text-is("${text}")`)),
    ...['Edit', 'Delete'].map((text) => kept(text, 'click', `button:has-text("${text}")`)),
  ],
};
