// A part: the labels of the concept `c` in other languages, without their codes.
[label IN coalesce(c.translations, []) | substring(label, 3)]
