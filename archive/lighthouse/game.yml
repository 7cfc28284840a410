title: The Lighthouse
byline: Three keepers, a week of fog, and one attempt to be paid for standing near the lamp.
judge: The Inspector
invented: true
