const FORMAT = new Intl.DateTimeFormat(undefined, { month: 'short', day: 'numeric', hour: 'numeric', minute: '2-digit', second: '2-digit' })

export const timeOf = (milliseconds: number): string => FORMAT.format(milliseconds)
