// What Clear-Site-Data would remove, for sites on plain HTTP, where browsers ignore that header.

localStorage.clear();
sessionStorage.clear();
for (const { name } of (await indexedDB.databases?.()) ?? []) indexedDB.deleteDatabase(name);
for (const name of (await window.caches?.keys()) ?? []) await caches.delete(name);
