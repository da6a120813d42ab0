"""All the columns of a file: `infer` works a schema out, and `conform` reads by one."""
