/** UDP cannot pass a proxy. Chrome and its headless shell spell the WebRTC switch differently. */
export const WITHOUT_UDP = [
  '--disable-quic',
  '--webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
];

/** No name under `.invalid` has an address. */
export const DEAD_PROXY = 'http://nowhere.invalid';

/** Chromium heeds only the last such list, so ours has to repeat the one that Playwright relies on. */
const OFF_FOR_PLAYWRIGHT =
  `AimEnabled AvoidCorsURLLoaderRestartOnRedirect AvoidUnnecessaryBeforeUnloadCheckSync
  DestroyProfileOnBrowserClose HttpsFirstBalancedModeAutoEnable HttpsUpgrades LensOverlay MediaRouter
  NetworkTimeServiceQuerying OptimizationHints PaintHolding PreconnectToSearch SuppressFullscreenFromUnfocusedView
  ThirdPartyStoragePartitioning`.split(/\s+/);
/** The address bar that nobody sees would take a process for each session, and forms would be described to Google. */
const OFF_FOR_US = ['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'AutofillServerCommunication'];

export const SWITCHES = [
  // Each session has a proxy, which looks names up for it. Chromium's own traffic gets one that leads nowhere.
  `--proxy-server=${DEAD_PROXY}`,
  '--proxy-bypass-list=<-loopback>',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
  ...WITHOUT_UDP,
  // It would send a request again after a failure, unasked.
  '--disable-auto-reload',
  '--disable-gpu',
  // All sessions share the process that draws, so one page must not end them by crashing it a few times.
  '--disable-gpu-process-crash-limit',
  `--disable-features=${[...OFF_FOR_PLAYWRIGHT, ...OFF_FOR_US].join(',')}`,
];
