import axios from 'axios';

// A redirect would carry a key, or a query's `!!bang`, to another site.
export const client = axios.create({
  proxy: false,
  maxRedirects: 0,
  responseType: 'arraybuffer',
  validateStatus: null,
});
