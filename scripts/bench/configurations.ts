const widget = (members: number) => `
    name    = "widget-\${count.index}"
    size    = count.index
    enabled = true
    members = ${JSON.stringify(numbered(members, (n) => ({ login: `user-${n}`, role: "member" })))}
`;

function numbered<Item>(count: number, item: (n: number) => Item): Item[] {
  return Array.from({ length: count }, (_, n) => item(n));
}

export const widgets = (count: number, members = 3) => `resource "bench_widget" "all" {
  count = ${count}${widget(members)}}`;

export const LABEL = `resource "github_repo_label" "bug" {
  owner = "acme"
  repo  = "shop"
  name  = "bug"
  color = "ff0000"
}`;

export function cdnService(backends: number): string {
  const entries = numbered(backends, (n) => [`origin-${n}`, { address: `o${n}.example.test` }]);
  return `resource "cdn_service" "shop" {
  name    = "shop"
  domain  = { "shop.example.test" = {} }
  backend = ${JSON.stringify(Object.fromEntries(entries))}
}`;
}
