import { buildIfStale } from '../../scripts/stale.js';

export default buildIfStale;
