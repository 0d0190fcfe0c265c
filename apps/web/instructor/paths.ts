export type AttemptParams = Record<'class' | 'attempt', string>;

export const boardPath = (id: string): string => `/instructor/classes/${id}`;
export const debriefPath = (classId: string, id: string): string => `${boardPath(classId)}/debriefs/${id}`;
