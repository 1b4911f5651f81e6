/** For work on a page that may close at any moment, where that leaves nothing to do. */
export const ignore = () => undefined
