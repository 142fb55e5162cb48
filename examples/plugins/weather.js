const axios = require('axios');
const { CommandError, defineEnvironment, outside } = require('world-interface');

const baseURL = process.env.WEATHER_BASE_URL || 'https://wttr.in';

async function now({ text: place, flags }, { signal }) {
  const request = { baseURL, params: { format: 'j1' }, signal };
  const { data } = await axios.get(`/${encodeURIComponent(place)}`, request).catch((error) => {
    if (error.status === 404) throw new CommandError(`No place is called "${place}".`);
    throw new CommandError(`The weather service failed: ${error.message}`, { transient: true });
  });
  const [current] = data.current_condition;
  const unit = flags.unit ?? 'C';
  const report = `${place}: ${current.weatherDesc[0].value}, ${current[`temp_${unit}`]} °${unit}`;
  return { output: outside('weather', report) };
}

module.exports = defineEnvironment({
  name: 'weather',
  summary: 'the weather anywhere',
  defaultAction: 'now',
  commands: [
    {
      name: 'now',
      synonyms: ['current', 'today'],
      summary: 'Show the weather in a place',
      text: { name: 'place' },
      flags: { unit: { summary: 'Celsius or Fahrenheit', choices: ['C', 'F'] } },
      example: 'weather now Lisbon',
      effect: 'read',
      run: now,
    },
  ],
});
