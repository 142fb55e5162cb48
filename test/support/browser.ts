import { chromium } from 'playwright-core';
import { findTool } from './tools';

/** Headless Chromium that resolves no name, so a page can reach loopback addresses only. */
export function openBrowser() {
  const args = [
    '--disable-gpu',
    '--disable-quic',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ];
  return chromium.launch({ executablePath: findTool('chromium'), args });
}
