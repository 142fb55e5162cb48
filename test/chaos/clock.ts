/** The time of day, which places a reply among the faults. */
export const timeOfDay = () => new Date().toISOString().slice(11, 23);
