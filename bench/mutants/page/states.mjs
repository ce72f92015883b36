// Words for the states that one thing can be in. Generated pages show one of a group, and operators swap in another.

export const STATES = [
  ['success', 'failed', 'queued', 'partial'],
  ['paid', 'unpaid', 'refunded', 'disputed'],
  ['online', 'offline', 'degraded'],
  ['approved', 'declined', 'escalated'],
  ['shipped', 'returned', 'mislaid'],
  ['published', 'draft', 'embargoed'],
  ['aktiv', 'gesperrt', 'abgelaufen'],
  ['entregado', 'rechazado', 'retrasado'],
  ['green', 'amber', 'red'],
];
