// The service worker's own record, and the parts of its scope that a window's types lack.

/** The cache that is current, and the older one of each page that was open when it changed. */
export interface CacheIndex {
  format: number;
  current: string;
  pages: Record<string, string>;
}

export interface WorkerEvent {
  waitUntil(work: Promise<unknown>): void;
}

export interface FetchEvent extends WorkerEvent {
  request: Request;
  clientId: string;
  respondWith(response: Promise<Response>): void;
}

export interface WorkerScope {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options?: {
      includeUncontrolled: boolean;
    }): Promise<{ id: string; postMessage(message: unknown): void }[]>;
  };
  skipWaiting(): Promise<void>;
  oninstall(event: WorkerEvent): void;
  onactivate(event: WorkerEvent): void;
  onfetch(event: FetchEvent): void;
}
