-- Reads a document whose other files are handed over with it. Pandoc then sees those, and nothing on the disk.
function Reader(input, options)
  local given = pandoc.json.decode(tostring(input), false)
  return pandoc.read(given.source, given.reader, options, given.files)
end
