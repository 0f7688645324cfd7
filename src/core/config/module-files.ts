import type { Flavour } from '../base/version'

export function isConfiguration(file: string): boolean {
  return /\.(tf|tofu)(\.json)?$/.test(file)
}

export function isTofuOnly(file: string): boolean {
  return /\.tofu(\.json)?$/.test(file)
}

export function isVariables(file: string): boolean {
  return /\.tfvars(\.json)?$/.test(file)
}

/** The files that `fmt` takes. */
export function isNativeSyntax(file: string): boolean {
  return /\.(tf|tofu|tfvars|(tftest|tofutest|tfmock|tfquery)\.hcl)$/.test(file)
}

/** The files that make up a module, in the order in which they apply. */
export function moduleFiles(names: string[], flavour: Flavour): string[] {
  const present = new Set(names)
  const isUsed = (name: string): boolean => {
    if (isTofuOnly(name)) return flavour === 'tofu'
    return flavour !== 'tofu' || !present.has(name.replace(/\.tf(\.json)?$/, '.tofu$1'))
  }
  const used = names.filter((name) => !name.startsWith('.') && isConfiguration(name) && isUsed(name)).toSorted()
  return [...used.filter((name) => !isOverride(name)), ...used.filter(isOverride)]
}

export function isOverride(filename: string): boolean {
  return /(^|[/_])override\.(tf|tofu)(\.json)?$/.test(filename)
}

/** The variable files that Terraform reads unasked, weakest first. */
export function automaticVariableFiles(names: string[]): string[] {
  const fixed = ['terraform.tfvars', 'terraform.tfvars.json'].filter((name) => names.includes(name))
  return [...fixed, ...names.filter((name) => /\.auto\.tfvars(\.json)?$/.test(name)).toSorted()]
}
